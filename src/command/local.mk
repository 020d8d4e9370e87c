libwowed_a_SOURCES += \
	%reldir%/assign.c \
	%reldir%/assign.h \
	%reldir%/atlas_commands.c \
	%reldir%/browse_commands.c \
	%reldir%/brush_commands.c \
	%reldir%/complete.c \
	%reldir%/file_commands.c \
	%reldir%/input.c \
	%reldir%/input.h \
	%reldir%/interactive.c \
	%reldir%/interactive.h \
	%reldir%/layer_commands.c \
	%reldir%/mouse.c \
	%reldir%/object_commands.c \
	%reldir%/paint_commands.c \
	%reldir%/panel_commands.c \
	%reldir%/project_commands.c \
	%reldir%/prompt.c \
	%reldir%/region_commands.c \
	%reldir%/scene_commands.c \
	%reldir%/session_commands.c \
	%reldir%/table.c \
	%reldir%/table.h \
	%reldir%/tool_commands.c \
	%reldir%/view_commands.c
