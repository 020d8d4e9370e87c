libwowed_a_SOURCES += \
	%reldir%/bars.c \
	%reldir%/dots.c \
	%reldir%/dots.h \
	%reldir%/glyph.c \
	%reldir%/glyph.h \
	%reldir%/minimap.c \
	%reldir%/overlay.c \
	%reldir%/overlay.h \
	%reldir%/panels.h \
	%reldir%/pictures.c \
	%reldir%/popups.c \
	%reldir%/scene.c \
	%reldir%/scene.h \
	%reldir%/scene_dots.c \
	%reldir%/scene_glyphs.c \
	%reldir%/scene_objects.c \
	%reldir%/screen.c \
	%reldir%/screen.h \
	%reldir%/sidebar_view.c \
	%reldir%/theme.c \
	%reldir%/theme.h
