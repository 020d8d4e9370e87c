libwowed_a_SOURCES += \
	%reldir%/audit.c \
	%reldir%/audit.h \
	%reldir%/json.h \
	%reldir%/json_read.c \
	%reldir%/json_write.c
