UNIT_TESTS += %reldir%/laws_test
PROGRAM_TESTS += %reldir%/faults_test.py %reldir%/godot_test.py %reldir%/picture_test.py
PROGRAM_TESTS += %reldir%/godot_limits_test.py
PROGRAM_TESTS += %reldir%/godot_objects_test.py %reldir%/godot_shapes_test.py
EXTRA_DIST += %reldir%/samples
PROGRAM_TESTS += %reldir%/godot_tiles_test.py

tests_laws_laws_test_SOURCES = \
	%reldir%/laws_test.c \
	%reldir%/link_law.c \
	%reldir%/merge_law.c \
	%reldir%/save_law.c \
	%reldir%/symmetry_law.c \
	%reldir%/trial.c %reldir%/trial.h \
	%reldir%/value_law.c \
	tests/editor/editor_fixture.c tests/editor/editor_fixture.h
