libwowed_a_SOURCES += \
	%reldir%/decoder.c \
	%reldir%/decoder.h \
	%reldir%/pacing.c \
	%reldir%/pacing.h \
	%reldir%/painter.c \
	%reldir%/painter.h \
	%reldir%/screen_writer.c \
	%reldir%/screen_writer.h \
	%reldir%/scroll.c \
	%reldir%/scroll.h \
	%reldir%/sequence.c \
	%reldir%/sequence.h \
	%reldir%/signals.c \
	%reldir%/signals.h \
	%reldir%/terminal.c \
	%reldir%/terminal.h \
	%reldir%/terminfo.c \
	%reldir%/terminfo.h
