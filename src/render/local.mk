libwowed_a_SOURCES += \
	%reldir%/art.c \
	%reldir%/art.h \
	%reldir%/band.c \
	%reldir%/band.h \
	%reldir%/picture.c \
	%reldir%/picture.h \
	%reldir%/sprite.c \
	%reldir%/tile_image.c \
	%reldir%/tile_image.h
