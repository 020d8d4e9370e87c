libwowed_a_SOURCES += \
	%reldir%/xml_read.c \
	%reldir%/xml_read.h \
	%reldir%/xml_tree.c \
	%reldir%/xml_tree.h \
	%reldir%/xml_write.c \
	%reldir%/xml_write.h
