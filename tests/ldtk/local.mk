PROGRAM_TESTS += %reldir%/project_test.py
EXTRA_DIST += %reldir%/checker.py
