libwowed_a_SOURCES += \
	%reldir%/adopt_tilesets.c \
	%reldir%/adopt_tilesets.h \
	%reldir%/cell_set.c \
	%reldir%/cell_set.h \
	%reldir%/delta.c \
	%reldir%/delta.h \
	%reldir%/ground.c \
	%reldir%/ground.h \
	%reldir%/history.c \
	%reldir%/history.h \
	%reldir%/paint.c \
	%reldir%/paint.h \
	%reldir%/region.c \
	%reldir%/region.h \
	%reldir%/reshape.c \
	%reldir%/reshape.h \
	%reldir%/reskin.c \
	%reldir%/reskin.h \
	%reldir%/shape.c \
	%reldir%/shape.h \
	%reldir%/step_summary.c \
	%reldir%/step_summary.h \
	%reldir%/stretch.c \
	%reldir%/stretch.h \
	%reldir%/transform.c \
	%reldir%/transform.h
