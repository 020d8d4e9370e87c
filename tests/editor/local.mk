UNIT_TESTS += \
	%reldir%/background_test \
	%reldir%/mode_test \
	%reldir%/monkey_test \
	%reldir%/overview_test \
	%reldir%/table_test \
	%reldir%/undo_test

tests_editor_background_test_SOURCES = %reldir%/background_test.c %reldir%/editor_fixture.c %reldir%/editor_fixture.h
tests_editor_mode_test_SOURCES = %reldir%/mode_test.c %reldir%/editor_fixture.c %reldir%/editor_fixture.h
tests_editor_monkey_test_SOURCES = %reldir%/monkey_test.c %reldir%/editor_fixture.c %reldir%/editor_fixture.h
tests_editor_table_test_SOURCES = %reldir%/table_test.c %reldir%/editor_fixture.c %reldir%/editor_fixture.h
tests_editor_undo_test_SOURCES = %reldir%/undo_test.c %reldir%/editor_fixture.c %reldir%/editor_fixture.h

PROGRAM_TESTS += \
	%reldir%/completion_test.py \
	%reldir%/drawing_test.py \
	%reldir%/driving_test.py \
	%reldir%/legibility_test.py \
	%reldir%/objects_test.py \
	%reldir%/playing_test.py \
	%reldir%/projects_test.py \
	%reldir%/query_test.py \
	%reldir%/rework_test.py \
	%reldir%/script_test.py \
	%reldir%/seeing_test.py \
	%reldir%/terminal_test.py
EXTRA_DIST += %reldir%/editing.py
