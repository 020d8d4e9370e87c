/* Runs another program, with no shell between. */
#ifndef WOWED_CLI_LAUNCH_H
#define WOWED_CLI_LAUNCH_H

#include <stdbool.h>

#include "base/error.h"
#include "base/text.h"

/* Waits for it. Fails if it could not start, or did not end with status 0. */
bool launch(const struct texts *arguments, struct error *error);

#endif
