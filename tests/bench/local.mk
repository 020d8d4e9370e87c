EXTRA_PROGRAMS = %reldir%/bare %reldir%/measure
tests_bench_bare_LDADD = $(WOWED_LIBS)
tests_bench_measure_LDADD =
CLEANFILES += $(EXTRA_PROGRAMS)
EXTRA_DIST += %reldir%/bench.py %reldir%/growth.py %reldir%/inputs.py %reldir%/meters.py \
	%reldir%/godot_inputs.py %reldir%/ldtk_inputs.py %reldir%/rows.py

# As in: make bench BENCH='--runs 3 tmx render'
.PHONY: bench
bench: wowed$(EXEEXT) $(EXTRA_PROGRAMS)
	python3 -B $(top_srcdir)/%reldir%/bench.py --build . $(BENCH)
