libwowed_a_SOURCES += \
	%reldir%/attachment.c \
	%reldir%/attachment.h \
	%reldir%/field.c \
	%reldir%/field.h \
	%reldir%/game.c \
	%reldir%/game.h \
	%reldir%/grid.c \
	%reldir%/grid.h \
	%reldir%/layer.c \
	%reldir%/layer.h \
	%reldir%/level.c \
	%reldir%/level.h \
	%reldir%/level_equal.c \
	%reldir%/level_objects.c \
	%reldir%/object.c \
	%reldir%/object.h \
	%reldir%/object_index.h \
	%reldir%/residue.c \
	%reldir%/residue.h \
	%reldir%/spatial.c \
	%reldir%/spatial.h \
	%reldir%/terrain.c \
	%reldir%/terrain.h \
	%reldir%/tile.c \
	%reldir%/tile.h \
	%reldir%/tileset.c \
	%reldir%/tileset.h
