PROGRAM_TESTS += \
	%reldir%/install_test.py \
	%reldir%/completion_test.py \
	%reldir%/manual_test.py \
	%reldir%/portability_test.py \
	%reldir%/static_test.py \
	%reldir%/vim_test.py
EXTRA_DIST += %reldir%/usage.py
