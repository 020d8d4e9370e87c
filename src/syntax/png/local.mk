libwowed_a_SOURCES += \
	%reldir%/palette.c \
	%reldir%/palette.h \
	%reldir%/png.h \
	%reldir%/png_decode.c \
	%reldir%/png_encode.c
