UNIT_TESTS += \
	%reldir%/base_test \
	%reldir%/member_test \
	%reldir%/model_test \
	%reldir%/scheduler_test
tests_core_member_test_SOURCES = %reldir%/member_test.c tests/editor/editor_fixture.c
PROGRAM_TESTS += %reldir%/encoding_test.py %reldir%/layering_test.py %reldir%/storing_test.py \
	%reldir%/indexes_test.py
