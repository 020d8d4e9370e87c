EMBEDDED = \
	data/config.ini \
	data/games/plain.game \
	data/games/tiled.game \
	data/games/ogmo.game \
	data/games/grid.game \
	data/games/godot.game \
	data/games/wow.game \
	data/levels/thaw.level \
	data/levels/tutorial.level

EXTRA_DIST += data/embed $(EMBEDDED)
nodist_libwowed_a_SOURCES = embedded_files.c
CLEANFILES += embedded_files.c

embedded_files.c: data/embed $(EMBEDDED)
	$(AM_V_GEN)$(SHELL) $(top_srcdir)/data/embed $(top_srcdir)/data \
		$$(echo $(EMBEDDED) | sed 's|data/||g') >$@.tmp && mv $@.tmp $@
