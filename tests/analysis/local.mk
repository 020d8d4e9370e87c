UNIT_TESTS += %reldir%/reach_test %reldir%/versions_test
PROGRAM_TESTS += \
	%reldir%/check_test.py \
	%reldir%/diff_test.py \
	%reldir%/git_test.py \
	%reldir%/merge_test.py
EXTRA_DIST += %reldir%/sketch.py
