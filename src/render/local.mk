libwowed_a_SOURCES += \
	%reldir%/art.c \
	%reldir%/art.h \
	%reldir%/band.c \
	%reldir%/band.h \
	%reldir%/band_sprite.c \
	%reldir%/blend.c \
	%reldir%/blend.h \
	%reldir%/drawing.h \
	%reldir%/drawing_objects.c \
	%reldir%/drawing_tiles.c \
	%reldir%/kind_sprite.c \
	%reldir%/kind_sprite.h \
	%reldir%/layout.c \
	%reldir%/layout.h \
	%reldir%/object_sprite.c \
	%reldir%/object_sprite.h \
	%reldir%/picture.c \
	%reldir%/picture.h \
	%reldir%/placement.c \
	%reldir%/placement.h \
	%reldir%/route.c \
	%reldir%/route.h \
	%reldir%/shrink.c \
	%reldir%/shrink.h \
	%reldir%/sprite.c \
	%reldir%/tile_image.c \
	%reldir%/tile_image.h
