UNIT_TESTS += \
	%reldir%/decoder_test \
	%reldir%/journal_files_test \
	%reldir%/journal_test \
	%reldir%/scroll_test

tests_remote_journal_files_test_SOURCES = %reldir%/journal_files_test.c %reldir%/journal_fixture.c %reldir%/journal_fixture.h
tests_remote_journal_test_SOURCES = %reldir%/journal_test.c %reldir%/journal_fixture.c %reldir%/journal_fixture.h

PROGRAM_TESTS += \
	%reldir%/bytes_test.py \
	%reldir%/endings_test.py \
	%reldir%/identity_test.py \
	%reldir%/painting_test.py \
	%reldir%/playing_test.py \
	%reldir%/recovery_test.py \
	%reldir%/saving_test.py \
	%reldir%/terminals_test.py

EXTRA_DIST += %reldir%/emulator.py %reldir%/link.py
