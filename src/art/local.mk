libwowed_a_SOURCES += \
	%reldir%/art.c \
	%reldir%/art.h \
	%reldir%/sprite.c
