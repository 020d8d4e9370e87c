PROGRAM_TESTS += %reldir%/docs_test.py
