UNIT_TESTS += %reldir%/laws_test
PROGRAM_TESTS += \
	%reldir%/git_test.py \
	%reldir%/godot_test.py \
	%reldir%/identity_test.py \
	%reldir%/merge_test.py \
	%reldir%/settle_test.py \
	%reldir%/tools_test.py
