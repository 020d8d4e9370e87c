/* Commands that the open panel carries out. Without one they do nothing. */
#include "command/table.h"

enum { FARTHEST_STEP = 1000000 };

static bool run_step(struct call *call)
{
    const struct mode *panel = mode_panel(call->editor);
    struct cell by = {0};
    if (!call_int(call, 0, -FARTHEST_STEP, FARTHEST_STEP, &by.x) ||
        !call_int(call, 1, -FARTHEST_STEP, FARTHEST_STEP, &by.y)) {
        return false;
    }
    return !panel || !panel->step || panel->step(call, by);
}

static bool run_accept(struct call *call)
{
    const struct mode *panel = mode_panel(call->editor);
    return !panel || !panel->accept || panel->accept(call);
}

static bool run_corner(struct call *call)
{
    const struct mode *panel = mode_panel(call->editor);
    return panel && panel->corner ? panel->corner(call) : run_accept(call);
}

static bool run_other(struct call *call)
{
    const struct mode *panel = mode_panel(call->editor);
    return !panel || !panel->other || panel->other(call);
}

const struct command panel_commands[] = {
    {"step", "DX DY", 0, run_step,
     "Move within the panel; among fields, sideways changes the value"},
    {"accept", "", 0, run_accept, "Take or edit what is chosen in the panel"},
    {"corner", "", 0, run_corner, "In the atlas, start or finish marking a block"},
    {"other", "", 0, run_other, "Do the panel's second action, which the last line names"},
    {0},
};
