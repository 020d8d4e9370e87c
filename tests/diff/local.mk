PROGRAM_TESTS += %reldir%/diff_test.py
