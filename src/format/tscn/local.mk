libwowed_a_SOURCES += \
	%reldir%/additions.c \
	%reldir%/additions.h \
	%reldir%/cells.c \
	%reldir%/files.c \
	%reldir%/files.h \
	%reldir%/geometry.c \
	%reldir%/geometry.h \
	%reldir%/nodes.c \
	%reldir%/nodes.h \
	%reldir%/objects.h \
	%reldir%/read.c \
	%reldir%/read_objects.c \
	%reldir%/residue.c \
	%reldir%/resources.c \
	%reldir%/resources.h \
	%reldir%/scene.h \
	%reldir%/tile_set.c \
	%reldir%/transform.c \
	%reldir%/transform.h \
	%reldir%/tree.c \
	%reldir%/tree.h \
	%reldir%/tscn.c \
	%reldir%/tscn.h \
	%reldir%/write.c \
	%reldir%/write_geometry.c \
	%reldir%/write_objects.c
