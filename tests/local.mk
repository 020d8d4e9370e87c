# Tests speak TAP. A subject's local.mk adds its cmocka programs to UNIT_TESTS and its Python
# files, which drive the built program, to PROGRAM_TESTS.

UNIT_TESTS =
PROGRAM_TESTS =
LDADD = tests/libsupport.a $(WOWED_LIBS) $(CMOCKA_LIBS)

if TESTS_ENABLED
check_LIBRARIES = tests/libsupport.a
check_PROGRAMS = $(UNIT_TESTS)
TESTS = $(PROGRAM_TESTS) $(UNIT_TESTS)
endif

tests_libsupport_a_SOURCES = tests/support/support.c tests/support/support.h
EXTRA_DIST += $(PROGRAM_TESTS) tests/support/harness.py tests/support/screen.py tests/support/tap.py
EXTRA_DIST += tests/support/level_text.py tests/support/run-unit

TEST_EXTENSIONS = .py
TAP_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_DRIVER = $(TAP_DRIVER)
LOG_COMPILER = $(SHELL) $(top_srcdir)/tests/support/run-unit
PY_LOG_DRIVER = $(TAP_DRIVER)
PY_LOG_COMPILER = $(PYTHON) -B $(top_srcdir)/tests/support/tap.py

# In CI a test fails rather than skips, but a release tarball is not expected to have everything.
AM_TESTS_ENVIRONMENT = \
	test -d '$(top_srcdir)/.ci' || unset CI; \
	export WOWED='$(abs_builddir)/wowed'; \
	export WOWED_SOURCE='$(abs_top_srcdir)';

# First, since its builds take the longest.
include tests/package/local.mk

include tests/bench/local.mk
include tests/bitmap/local.mk
include tests/check/local.mk
include tests/core/local.mk
include tests/diff/local.mk
include tests/docs/local.mk
include tests/editor/local.mk
include tests/fuzz/local.mk
include tests/laws/local.mk
include tests/ldtk/local.mk
include tests/level/local.mk
include tests/merge/local.mk
include tests/ogmo/local.mk
include tests/release/local.mk
include tests/remote/local.mk
include tests/tmx/local.mk
include tests/wow/local.mk
