libwowed_a_SOURCES += \
	%reldir%/contacts.c \
	%reldir%/contacts.h \
	%reldir%/controls.h \
	%reldir%/inputs.c \
	%reldir%/inputs.h \
	%reldir%/patrol.c \
	%reldir%/patrol.h \
	%reldir%/pickup_log.c \
	%reldir%/pickup_log.h \
	%reldir%/play.c \
	%reldir%/play.h \
	%reldir%/probe.c \
	%reldir%/probe.h \
	%reldir%/replay.c \
	%reldir%/replay.h \
	%reldir%/slide.c \
	%reldir%/slide.h \
	%reldir%/solids.c \
	%reldir%/solids.h \
	%reldir%/vector.h \
	%reldir%/world.c \
	%reldir%/world.h
