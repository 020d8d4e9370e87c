libwowed_a_SOURCES += \
	%reldir%/wow.c \
	%reldir%/wow.h
