/* Turns clicks and drags into the commands that keys would run. */
#ifndef WOWED_COMMAND_MOUSE_H
#define WOWED_COMMAND_MOUSE_H

#include "input/event.h"
#include "runner/command.h"

void mouse_handle(struct runner *runner, struct mouse mouse);

#endif
