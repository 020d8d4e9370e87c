libwowed_a_SOURCES += \
	%reldir%/canvas.c \
	%reldir%/canvas.h \
	%reldir%/palette.c \
	%reldir%/palette.h
