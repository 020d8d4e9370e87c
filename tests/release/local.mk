PROGRAM_TESTS += %reldir%/release_test.py
EXTRA_DIST += %reldir%/fixtures.py %reldir%/record.py %reldir%/inputs %reldir%/recorded
EXTRA_DIST += %reldir%/.gitattributes
