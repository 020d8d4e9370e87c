libwowed_a_SOURCES += \
	%reldir%/address.c \
	%reldir%/address.h \
	%reldir%/attachments.c \
	%reldir%/attachments.h \
	%reldir%/dependencies.c \
	%reldir%/dependencies.h \
	%reldir%/format.c \
	%reldir%/format.h \
	%reldir%/formats.c \
	%reldir%/int_grid.c \
	%reldir%/int_grid.h \
	%reldir%/load.c \
	%reldir%/load_tileset.c \
	%reldir%/load_tileset.h \
	%reldir%/members.c \
	%reldir%/registry.c \
	%reldir%/registry.h \
	%reldir%/released_form.c \
	%reldir%/released_form.h \
	%reldir%/save.c \
	%reldir%/spelling.c \
	%reldir%/spelling.h \
	%reldir%/stored.c \
	%reldir%/stored.h \
	%reldir%/tileset_image.c \
	%reldir%/tileset_image.h
