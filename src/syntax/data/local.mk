libwowed_a_SOURCES += \
	%reldir%/data_file.c \
	%reldir%/data_file.h \
	%reldir%/data_patch.c \
	%reldir%/data_patch.h \
	%reldir%/data_value.c \
	%reldir%/data_value.h \
	%reldir%/data_writer.c \
	%reldir%/data_writer.h \
	%reldir%/lines.c \
	%reldir%/lines.h \
	%reldir%/words.c \
	%reldir%/words.h
