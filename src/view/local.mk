libwowed_a_SOURCES += \
	%reldir%/bars.c \
	%reldir%/bars.h \
	%reldir%/dots.c \
	%reldir%/dots.h \
	%reldir%/frame.h \
	%reldir%/glyph.c \
	%reldir%/glyph.h \
	%reldir%/minimap.c \
	%reldir%/overlay.c \
	%reldir%/overlay.h \
	%reldir%/question.c \
	%reldir%/question.h \
	%reldir%/scene.c \
	%reldir%/scene.h \
	%reldir%/scene_dots.c \
	%reldir%/scene_glyphs.c \
	%reldir%/scene_objects.c \
	%reldir%/screen.c \
	%reldir%/screen.h \
	%reldir%/sidebar_view.c \
	%reldir%/sidebar_view.h \
	%reldir%/theme.c \
	%reldir%/theme.h \
	%reldir%/widgets.c \
	%reldir%/widgets.h
