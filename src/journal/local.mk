libwowed_a_SOURCES += \
	%reldir%/effects.h \
	%reldir%/effects_read.c \
	%reldir%/effects_write.c \
	%reldir%/journal.c \
	%reldir%/journal.h \
	%reldir%/journal_lock.c \
	%reldir%/journal_lock.h \
	%reldir%/marked_cells.c \
	%reldir%/marked_cells.h \
	%reldir%/orphans.c \
	%reldir%/records.c \
	%reldir%/records.h \
	%reldir%/wire.c \
	%reldir%/wire.h
