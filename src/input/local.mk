libwowed_a_SOURCES += \
	%reldir%/event.c \
	%reldir%/event.h
