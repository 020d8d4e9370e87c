libwowed_a_SOURCES += \
	%reldir%/level_format.c \
	%reldir%/level_format.h
