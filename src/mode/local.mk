libwowed_a_SOURCES += \
	%reldir%/actions.c \
	%reldir%/actions.h \
	%reldir%/atlas.c \
	%reldir%/atlas.h \
	%reldir%/atlas_draw.c \
	%reldir%/atlas_parts.h \
	%reldir%/changes.c \
	%reldir%/changes.h \
	%reldir%/corner.c \
	%reldir%/gestures.h \
	%reldir%/inspector.c \
	%reldir%/inspector.h \
	%reldir%/list.c \
	%reldir%/list.h \
	%reldir%/list_draw.c \
	%reldir%/list_layout.c \
	%reldir%/list_parts.h \
	%reldir%/move.c \
	%reldir%/pen.c \
	%reldir%/region.c \
	%reldir%/resize.c \
	%reldir%/spread.c \
	%reldir%/spread.h \
	%reldir%/stamp.c \
	%reldir%/viewer.c \
	%reldir%/viewer.h
