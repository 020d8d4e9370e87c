libwowed_a_SOURCES += \
	%reldir%/container.c \
	%reldir%/container.h \
	%reldir%/payload.c \
	%reldir%/payload.h \
	%reldir%/variant.h \
	%reldir%/variant_read.c \
	%reldir%/variant_types.c \
	%reldir%/variant_types.h \
	%reldir%/variant_write.c
