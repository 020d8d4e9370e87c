libwowed_a_SOURCES += \
	%reldir%/json.h \
	%reldir%/json_probe.c \
	%reldir%/json_read.c \
	%reldir%/json_tree.c \
	%reldir%/json_tree.h \
	%reldir%/json_write.c \
	%reldir%/packing.h
