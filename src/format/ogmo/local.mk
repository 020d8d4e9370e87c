libwowed_a_SOURCES += \
	%reldir%/ogmo.c \
	%reldir%/ogmo.h
