libwowed_a_SOURCES += \
	%reldir%/data_file.c \
	%reldir%/data_file.h \
	%reldir%/lines.c \
	%reldir%/lines.h \
	%reldir%/words.c \
	%reldir%/words.h
