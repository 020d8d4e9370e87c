libwowed_a_SOURCES += \
	%reldir%/check.c \
	%reldir%/console.c \
	%reldir%/console.h \
	%reldir%/convert.c \
	%reldir%/diff.c \
	%reldir%/edit.c \
	%reldir%/git_setup.c \
	%reldir%/info.c \
	%reldir%/launch.c \
	%reldir%/launch.h \
	%reldir%/levels.c \
	%reldir%/loop.c \
	%reldir%/loop.h \
	%reldir%/merge.c \
	%reldir%/recover.c \
	%reldir%/render.c \
	%reldir%/replay.c \
	%reldir%/script.c \
	%reldir%/script.h \
	%reldir%/show.c \
	%reldir%/solve.c \
	%reldir%/subcommand.c \
	%reldir%/subcommand.h \
	%reldir%/text.c
