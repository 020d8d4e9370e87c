#include "command/table.h"

const struct command_group command_groups[] = {
    {"Tools", tool_commands},
    {"Brush", brush_commands},
    {"Lists", browse_commands},
    {"Atlas", atlas_commands},
    {"Moving and seeing", view_commands},
    {"Moving by the ground", motion_commands},
    {"History", history_commands},
    {"Session", session_commands},
    {"Session", script_commands},
    {"Files", file_commands},
    {"Scenes", scene_commands},
    {"Projects", project_commands},
    {"Painting", paint_commands},
    {"Objects", object_commands},
    {"Objects", field_commands},
    {"Objects", query_commands},
    {"Regions", region_commands},
    {"Layers", layer_commands},
    {"Inside panels", panel_commands},
    {0},
};
