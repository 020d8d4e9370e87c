libwowed_a_SOURCES += \
	%reldir%/bitmap.c \
	%reldir%/bitmap.h
