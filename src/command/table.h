/* The tables that make up command_groups. */
#ifndef WOWED_COMMAND_TABLE_H
#define WOWED_COMMAND_TABLE_H

#include "runner/call.h"

/* Each is in the file of its name. */
extern const struct command file_commands[];
extern const struct command scene_commands[];
extern const struct command project_commands[];
extern const struct command paint_commands[];
extern const struct command object_commands[];
extern const struct command shape_commands[];
extern const struct command link_commands[];
extern const struct command spread_commands[];
extern const struct command field_commands[];
extern const struct command query_commands[];
extern const struct command script_commands[];
extern const struct command region_commands[];
extern const struct command selection_commands[];
extern const struct command layer_commands[];
extern const struct command structure_commands[];
extern const struct command tool_commands[];
extern const struct command brush_commands[];
extern const struct command atlas_commands[];
extern const struct command view_commands[];
extern const struct command motion_commands[];
extern const struct command history_commands[];
extern const struct command conflict_commands[];
extern const struct command browse_commands[];
extern const struct command play_commands[];
extern const struct command panel_commands[];
extern const struct command session_commands[];

#endif
