UNIT_TESTS += \
	%reldir%/format_1_test \
	%reldir%/layout_test \
	%reldir%/round_trip_test
PROGRAM_TESTS += \
	%reldir%/companion_files_test.py \
	%reldir%/manual_test.py \
	%reldir%/typing_test.py \
	%reldir%/units_test.py
EXTRA_DIST += %reldir%/files

tests_level_format_1_test_SOURCES = %reldir%/format_1_test.c %reldir%/exact.c %reldir%/exact.h
tests_level_layout_test_SOURCES = %reldir%/layout_test.c %reldir%/exact.c %reldir%/exact.h
tests_level_round_trip_test_SOURCES = %reldir%/round_trip_test.c %reldir%/exact.c %reldir%/exact.h
