# One non-recursive makefile. Each folder lists its own files in a local.mk.

AM_CPPFLAGS = -I$(top_srcdir)/src -I$(top_srcdir)/tests $(SYSTEM_CPPFLAGS) \
	$(NCURSES_CFLAGS) $(PNG_CFLAGS) $(ZLIB_CFLAGS) $(ZSTD_CFLAGS) $(JSON_CFLAGS) $(EXPAT_CFLAGS) \
	$(CMOCKA_CFLAGS)
# Fused multiplication would make a replay differ from one processor to another.
AM_CFLAGS = -std=c11 -ffp-contract=off $(WARNING_CFLAGS)
ARFLAGS = cr
WOWED_LIBS = libwowed.a \
	$(NCURSES_LIBS) $(PNG_LIBS) $(ZLIB_LIBS) $(ZSTD_LIBS) $(JSON_LIBS) $(EXPAT_LIBS)

bin_PROGRAMS = wowed
wowed_SOURCES = src/cli/main.c
wowed_LDADD = $(WOWED_LIBS)

# Everything but main, so that tests link what the program does.
noinst_LIBRARIES = libwowed.a
libwowed_a_SOURCES =

EXTRA_DIST = bootstrap
CLEANFILES = wowed-static

# The same objects as one stripped file that needs no library. yajl's archive is named yajl_s.
wowed-static: $(wowed_OBJECTS) libwowed.a
	$(AM_V_CCLD)$(CC) $(CFLAGS) $(LDFLAGS) -static -s -o $@ $(wowed_OBJECTS) libwowed.a \
		$$($(PKG_CONFIG) --static --libs ncursesw libpng zlib libzstd yajl expat | \
			sed 's/-lyajl/&_s/') $(LIBS)

if !TESTS_ENABLED
check-local:
	@echo 'The tests are not configured: run configure again with --enable-tests.'; exit 1
endif

# Rules for what automake cannot install by itself. Each folder adds its own.
INSTALL_STEPS =
UNINSTALL_STEPS =
.PHONY: $(INSTALL_STEPS) $(UNINSTALL_STEPS)
install-data-local: $(INSTALL_STEPS)
uninstall-local: $(UNINSTALL_STEPS)

# Whole folders are distributed, and editors leave backups in them.
dist-hook:
	find '$(distdir)' \( -name '*~' -o -name '.*.swp' \) -exec rm -f {} +

include src/base/local.mk
include src/canvas/local.mk
include src/change/local.mk
include src/check/local.mk
include src/cli/local.mk
include src/command/local.mk
include src/diff/local.mk
include src/editor/local.mk
include src/format/local.mk
include src/format/bitmap/local.mk
include src/format/game/local.mk
include src/format/ldtk/local.mk
include src/format/level/local.mk
include src/format/ogmo/local.mk
include src/format/tmx/local.mk
include src/format/translate/local.mk
include src/format/tscn/local.mk
include src/format/wow/local.mk
include src/input/local.mk
include src/journal/local.mk
include src/merge/local.mk
include src/mode/local.mk
include src/model/local.mk
include src/play/local.mk
include src/render/local.mk
include src/runner/local.mk
include src/syntax/data/local.mk
include src/syntax/godot/local.mk
include src/syntax/ini/local.mk
include src/syntax/json/local.mk
include src/syntax/png/local.mk
include src/syntax/xml/local.mk
include src/term/local.mk
include src/view/local.mk
include data/local.mk
include data/completion/local.mk
include data/vim/local.mk
include doc/local.mk
include tests/local.mk
