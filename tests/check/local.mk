UNIT_TESTS += %reldir%/rooms_test
PROGRAM_TESTS += %reldir%/check_test.py %reldir%/operands_test.py \
	%reldir%/movement_test.py
