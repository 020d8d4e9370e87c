/* What other commands need of the tools. */
#ifndef WOWED_COMMAND_TOOL_COMMANDS_H
#define WOWED_COMMAND_TOOL_COMMANDS_H

#include "runner/call.h"

/* Moving the cursor carries on whatever gesture is under way. */
bool tool_move_cursor(const struct call *call, struct cell to);
void tool_choose(struct editor *editor, int digit);

/* As tool_choose, but for a person a region stays selected: Tiles paints in it, Select holds it. */
void tool_take(const struct call *call, int digit);

/* Selects the object under the cursor, if there is one, unless others were chosen on purpose. */
void tool_select_target(struct editor *editor);

#endif
