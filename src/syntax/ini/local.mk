libwowed_a_SOURCES += \
	%reldir%/ini.c \
	%reldir%/ini.h
