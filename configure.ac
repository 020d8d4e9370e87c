AC_PREREQ([2.69])
AC_INIT([wowed], [1.0.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AS_IF([! command -v ${MAKE-make} >/dev/null],
    [AC_MSG_ERROR([make is missing: install the package make])])
dnl AC_PROG_CC would stop too, but without saying what to install.
AC_CHECK_TOOLS([CC], [gcc cc clang])
AS_IF([test -z "$CC"], [AC_MSG_ERROR([a C compiler is missing: install the package gcc])])
AC_PROG_CC
AM_CONDITIONAL([NATIVE_BUILD], [test "$cross_compiling" != yes])
AC_PROG_LN_S
AC_PROG_AWK
AM_PROG_AR
AC_PROG_RANLIB
AC_SYS_LARGEFILE
AC_SEARCH_LIBS([floor], [m])
AC_SEARCH_LIBS([iconv_open], [iconv])
AC_SEARCH_LIBS([pthread_create], [pthread])

dnl Asking for POSIX 2008 alone keeps extensions out of the code. On macOS and the BSDs it would
dnl also hide SIGWINCH, and their headers declare all of POSIX without being asked.
AC_CHECK_DECL([SIGWINCH], [SYSTEM_CPPFLAGS=-D_XOPEN_SOURCE=700], [SYSTEM_CPPFLAGS=],
    [[#define _XOPEN_SOURCE 700
      #include <signal.h>]])
dnl macOS has its own name for POSIX's st_mtim.
AC_CHECK_MEMBER([struct stat.st_mtimespec],
    [SYSTEM_CPPFLAGS="$SYSTEM_CPPFLAGS -Dst_mtim=st_mtimespec"], [],
    [[#include <sys/stat.h>
      #ifdef st_mtimespec
      #error FreeBSD has st_mtim, and defines the other name as that.
      #endif]])
AC_SUBST([SYSTEM_CPPFLAGS])

dnl macOS has functions of the same names with other parameters, so the call itself is tried.
AC_CACHE_CHECK([for Linux's extended attributes], [wowed_cv_linux_xattr],
    [AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <sys/xattr.h>]], [[return fremovexattr(0, "");]])],
        [wowed_cv_linux_xattr=yes], [wowed_cv_linux_xattr=no])])
AS_IF([test "$wowed_cv_linux_xattr" = yes],
    [AC_DEFINE([HAVE_LINUX_XATTR], [1], [Define if extended attributes work as on Linux.])])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing: install the package pkg-config])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"],
    [AC_MSG_ERROR([pkg-config is missing: install the package pkg-config])])

dnl WOWED_LIBRARY(PREFIX, MODULE, MINIMUM-VERSION, DEBIAN-PACKAGE)
AC_DEFUN([WOWED_LIBRARY],
    [PKG_CHECK_MODULES([$1], [$2 >= $3], [],
        [AC_MSG_ERROR([$2 $3 or later is missing: install the package $4 (Debian's name)])])])

WOWED_LIBRARY([NCURSES], [ncursesw], [6.0], [libncurses-dev])
dnl ncurses would ask for an older POSIX than SYSTEM_CPPFLAGS does, and for extensions.
NCURSES_CFLAGS=$(echo "$NCURSES_CFLAGS" | sed 's/-D_[[A-Z]]*_SOURCE[[=0-9]]*//g')
WOWED_LIBRARY([PNG], [libpng], [1.6.0], [libpng-dev])
WOWED_LIBRARY([ZLIB], [zlib], [1.2.11], [zlib1g-dev])
WOWED_LIBRARY([ZSTD], [libzstd], [1.4.0], [libzstd-dev])
WOWED_LIBRARY([JSON], [yajl], [2.1.0], [libyajl-dev])
WOWED_LIBRARY([EXPAT], [expat], [2.4.0], [libexpat1-dev])

AC_ARG_ENABLE([tests],
    [AS_HELP_STRING([--enable-tests],
        [insist on cmocka, tmux and Python, which only make check needs (default: use if found)])])
AS_IF([test "$enable_tests" != no],
    [PKG_CHECK_MODULES([CMOCKA], [cmocka >= 1.1.0], [], [test_package=libcmocka-dev])
     AC_PATH_PROG([TMUX_PROGRAM], [tmux])
     AS_IF([test -z "$TMUX_PROGRAM"], [test_package=tmux])
     AC_PATH_PROG([PYTHON], [python3])
     AS_IF([test -z "$PYTHON"], [test_package=python3])])
AS_IF([test "$enable_tests" = yes && test -n "$test_package"],
    [AC_MSG_ERROR([the tests cannot run: install the package $test_package (Debian's name)])])
AM_CONDITIONAL([TESTS_ENABLED], [test "$enable_tests" != no && test -z "$test_package"])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make every warning an error])])
WARNING_CFLAGS="-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
-Wmissing-prototypes -Wold-style-definition -Wcast-qual -Wwrite-strings -Wformat=2 -Wvla \
-Wundef -Wdouble-promotion -Wno-missing-field-initializers"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
