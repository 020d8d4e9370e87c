PROGRAM_TESTS += %reldir%/docs_test.py %reldir%/dump_test.py %reldir%/recipes_test.py
