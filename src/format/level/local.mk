libwowed_a_SOURCES += \
	%reldir%/attachments.c \
	%reldir%/attachments.h \
	%reldir%/game_reference.c \
	%reldir%/game_reference.h \
	%reldir%/legend.c \
	%reldir%/legend.h \
	%reldir%/level_format.c \
	%reldir%/level_format.h \
	%reldir%/notation.c \
	%reldir%/notation.h \
	%reldir%/place.c \
	%reldir%/place.h \
	%reldir%/read.c \
	%reldir%/read_cells.c \
	%reldir%/read_fields.c \
	%reldir%/read_layers.c \
	%reldir%/read_objects.c \
	%reldir%/reading.h \
	%reldir%/vocabulary.c \
	%reldir%/vocabulary.h \
	%reldir%/write.c \
	%reldir%/write_cells.c \
	%reldir%/write_fields.c \
	%reldir%/writing.h
