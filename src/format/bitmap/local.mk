libwowed_a_SOURCES += \
	%reldir%/bitmap.h \
	%reldir%/grid_format.c \
	%reldir%/grid_rows.c \
	%reldir%/grid_rows.h \
	%reldir%/png_format.c
