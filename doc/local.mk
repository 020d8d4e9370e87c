EXTRA_DIST += doc
dist_doc_DATA = README.md LICENSE
dist_man_MANS = doc/man/wowed-data-file.5

# The program supplies its own options and commands, so it has to run on the machine that builds it.
if NATIVE_BUILD
nodist_man_MANS = wowed.1
endif
CLEANFILES += wowed.1

wowed.1: doc/man/wowed.1.in doc/man/fill.awk wowed$(EXEEXT)
	$(AM_V_GEN)XDG_CONFIG_HOME=/nonexistent $(AWK) -f $(top_srcdir)/doc/man/fill.awk \
		-v program=./wowed$(EXEEXT) -v version='$(VERSION)' -v datadir='$(datadir)' \
		-v docdir='$(docdir)' $(top_srcdir)/doc/man/wowed.1.in >$@.tmp && mv $@.tmp $@

# The games and samples are built in; these copies are for reading, and to start one's own from.
gamesdir = $(pkgdatadir)/games
levelsdir = $(pkgdatadir)/levels
PAGES = $(top_srcdir)/doc/*.md $(top_srcdir)/doc/*.png $(top_srcdir)/doc/*.json
GAMES = $(top_srcdir)/data/games/*.game
LEVELS = $(top_srcdir)/data/levels/*.level
pkgdata_DATA = data/config.ini

# The pages lie as they do in the source, so that their links hold.
INSTALL_STEPS += install-pages
install-pages:
	$(MKDIR_P) '$(DESTDIR)$(docdir)/doc' '$(DESTDIR)$(gamesdir)' '$(DESTDIR)$(levelsdir)'
	for page in $(PAGES); do \
		test ! -f "$$page" || $(INSTALL_DATA) "$$page" '$(DESTDIR)$(docdir)/doc' || exit; \
	done
	$(INSTALL_DATA) $(GAMES) '$(DESTDIR)$(gamesdir)'
	$(INSTALL_DATA) $(LEVELS) '$(DESTDIR)$(levelsdir)'
	rm -f '$(DESTDIR)$(docdir)/data'
	$(LN_S) '$(pkgdatadir)' '$(DESTDIR)$(docdir)/data'

UNINSTALL_STEPS += uninstall-pages
uninstall-pages:
	for file in $(PAGES); do rm -f '$(DESTDIR)$(docdir)/doc'/"$${file##*/}"; done
	for file in $(GAMES); do rm -f '$(DESTDIR)$(gamesdir)'/"$${file##*/}"; done
	for file in $(LEVELS); do rm -f '$(DESTDIR)$(levelsdir)'/"$${file##*/}"; done
	rm -f '$(DESTDIR)$(docdir)/data'
