libwowed_a_SOURCES += \
	%reldir%/mapping.c \
	%reldir%/mapping.h \
	%reldir%/translate.c \
	%reldir%/translate.h \
	%reldir%/translate_cells.c \
	%reldir%/translate_fields.c \
	%reldir%/translate_objects.c \
	%reldir%/translation.h
