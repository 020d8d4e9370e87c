libwowed_a_SOURCES += \
	%reldir%/definition.c \
	%reldir%/definition.h \
	%reldir%/definition_kinds.c \
	%reldir%/definition_movement.c \
	%reldir%/definition_tiles.c \
	%reldir%/game_file.h \
	%reldir%/game_load.c \
	%reldir%/game_read.c
