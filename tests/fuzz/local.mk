EXTRA_DIST += tests/fuzz/run tests/fuzz/fuzz.h tests/fuzz/tiled_map.h \
	tests/fuzz/targets tests/fuzz/seeds

FUZZ_SECONDS = 600

.PHONY: fuzz
fuzz:
	$(top_srcdir)/tests/fuzz/run $(FUZZ_SECONDS) $(FUZZ_TARGETS)
