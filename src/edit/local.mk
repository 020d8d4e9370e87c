libwowed_a_SOURCES += \
	%reldir%/delta.c \
	%reldir%/delta.h \
	%reldir%/history.c \
	%reldir%/history.h
