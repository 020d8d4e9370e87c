libwowed_a_SOURCES += \
	%reldir%/comments.c \
	%reldir%/comments.h \
	%reldir%/merge.c \
	%reldir%/merge.h \
	%reldir%/merge_cells.c \
	%reldir%/merge_context.c \
	%reldir%/merge_context.h \
	%reldir%/merge_files.c \
	%reldir%/merge_files.h \
	%reldir%/merge_ids.c \
	%reldir%/merge_layers.c \
	%reldir%/merge_objects.c \
	%reldir%/merge_properties.c \
	%reldir%/merge_sources.c \
	%reldir%/merge_tilesets.c \
	%reldir%/object_matches.c \
	%reldir%/object_matches.h \
	%reldir%/offsets.c \
	%reldir%/offsets.h \
	%reldir%/visibility.c \
	%reldir%/visibility.h
