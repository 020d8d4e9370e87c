libwowed_a_SOURCES += \
	%reldir%/format.c \
	%reldir%/format.h \
	%reldir%/registry.c \
	%reldir%/registry.h \
	%reldir%/stored.c \
	%reldir%/stored.h
