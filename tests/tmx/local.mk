UNIT_TESTS += %reldir%/tile_data_test
PROGRAM_TESTS += \
	%reldir%/damage_test.py \
	%reldir%/editing_test.py \
	%reldir%/export_test.py \
	%reldir%/fields_test.py \
	%reldir%/json_test.py \
	%reldir%/kinds_test.py \
	%reldir%/layers_test.py \
	%reldir%/leniency_test.py \
	%reldir%/paths_test.py \
	%reldir%/preservation_test.py \
	%reldir%/project_types_test.py \
	%reldir%/shapes_test.py \
	%reldir%/whole_map_test.py \
	%reldir%/structure_test.py \
	%reldir%/wang_test.py
EXTRA_DIST += %reldir%/tiled.py

tests_tmx_tile_data_test_SOURCES = %reldir%/tile_data_test.c tests/level/exact.c
