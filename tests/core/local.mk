UNIT_TESTS += \
	%reldir%/base_test \
	%reldir%/model_test \
	%reldir%/scheduler_test
PROGRAM_TESTS += %reldir%/layering_test.py
