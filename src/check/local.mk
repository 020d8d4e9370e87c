libwowed_a_SOURCES += \
	%reldir%/cancel_check.h \
	%reldir%/check.c \
	%reldir%/check.h \
	%reldir%/inspection.c \
	%reldir%/inspection.h \
	%reldir%/rooms.c \
	%reldir%/rooms.h \
	%reldir%/rules_data.c \
	%reldir%/rules_files.c \
	%reldir%/rules_links.c \
	%reldir%/rules_movement.c \
	%reldir%/rules_play.c \
	%reldir%/rules_route.c \
	%reldir%/rules_tiles.c \
	%reldir%/walls.c \
	%reldir%/walls.h
