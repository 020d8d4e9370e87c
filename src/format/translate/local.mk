libwowed_a_SOURCES += \
	%reldir%/translate.c \
	%reldir%/translate.h
