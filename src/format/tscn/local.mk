libwowed_a_SOURCES += \
	%reldir%/cells.c \
	%reldir%/files.c \
	%reldir%/files.h \
	%reldir%/nodes.c \
	%reldir%/nodes.h \
	%reldir%/read.c \
	%reldir%/residue.c \
	%reldir%/scene.h \
	%reldir%/tile_set.c \
	%reldir%/transform.c \
	%reldir%/transform.h \
	%reldir%/tree.c \
	%reldir%/tree.h \
	%reldir%/tscn.c \
	%reldir%/tscn.h \
	%reldir%/write.c \
	%reldir%/write_objects.c
