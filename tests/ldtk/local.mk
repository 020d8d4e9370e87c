UNIT_TESTS += %reldir%/store_test
PROGRAM_TESTS += %reldir%/project_test.py %reldir%/sample_test.py
EXTRA_DIST += %reldir%/checker.py
