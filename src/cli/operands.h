/* Operands that may be folders of levels. */
#ifndef WOWED_CLI_OPERANDS_H
#define WOWED_CLI_OPERANDS_H

#include <stdbool.h>

#include "base/error.h"
#include "base/text.h"

/*
 * Adds the operand to `addresses` or, for a folder that is not itself a level, the levels in it at
 * any depth. It fails for a folder that cannot be read or that holds no level.
 */
bool operand_expand(const char *operand, struct texts *addresses, struct error *error);

#endif
