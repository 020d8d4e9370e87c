libwowed_a_SOURCES += \
	%reldir%/bitmap.h \
	%reldir%/csv.h \
	%reldir%/csv_format.c \
	%reldir%/csv_read.c \
	%reldir%/csv_style.c \
	%reldir%/grid_format.c \
	%reldir%/grid_rows.c \
	%reldir%/grid_rows.h \
	%reldir%/png_format.c
