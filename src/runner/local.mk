libwowed_a_SOURCES += \
	%reldir%/call.c \
	%reldir%/call.h \
	%reldir%/command.c \
	%reldir%/command.h
