libwowed_a_SOURCES += \
	%reldir%/tmx.c \
	%reldir%/tmx.h
