UNIT_TESTS += %reldir%/json_test %reldir%/project_test
PROGRAM_TESTS += %reldir%/convert_test.py %reldir%/edit_test.py
EXTRA_DIST += %reldir%/ogmo_case.py
