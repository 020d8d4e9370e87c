PROGRAM_TESTS += \
	%reldir%/bitmap_test.py \
	%reldir%/csv_test.py \
	%reldir%/grid_test.py \
	%reldir%/render_test.py \
	%reldir%/render_tiled_test.py \
	%reldir%/translate_test.py
UNIT_TESTS += %reldir%/saving_test
EXTRA_DIST += %reldir%/pixels.py
