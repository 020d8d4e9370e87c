libwowed_a_SOURCES += \
	%reldir%/png.h \
	%reldir%/png_decode.c \
	%reldir%/png_encode.c
