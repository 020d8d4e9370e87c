libwowed_a_SOURCES += \
	%reldir%/cells.c \
	%reldir%/cells.h \
	%reldir%/keys.c \
	%reldir%/keys.h \
	%reldir%/layout.c \
	%reldir%/layout.h \
	%reldir%/losses.c \
	%reldir%/losses.h \
	%reldir%/project.c \
	%reldir%/read.c \
	%reldir%/read.h \
	%reldir%/wow.c \
	%reldir%/wow.h \
	%reldir%/write.c \
	%reldir%/write.h
