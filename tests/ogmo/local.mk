UNIT_TESTS += %reldir%/json_test
