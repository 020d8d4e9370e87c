libwowed_a_SOURCES += \
	%reldir%/container.c \
	%reldir%/container.h \
	%reldir%/payload.c \
	%reldir%/payload.h \
	%reldir%/scene_text.c \
	%reldir%/scene_text.h \
	%reldir%/scene_value.c \
	%reldir%/scene_value.h \
	%reldir%/variant.h \
	%reldir%/variant_read.c \
	%reldir%/variant_types.c \
	%reldir%/variant_types.h \
	%reldir%/variant_write.c
