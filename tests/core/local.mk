UNIT_TESTS += \
	%reldir%/base_test \
	%reldir%/model_test
PROGRAM_TESTS += %reldir%/layering_test.py
