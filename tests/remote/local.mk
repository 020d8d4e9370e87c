UNIT_TESTS += %reldir%/decoder_test %reldir%/journal_test %reldir%/scroll_test
