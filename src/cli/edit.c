#include "cli/subcommand.h"

const struct subcommand subcommand_edit = {.operands = "", .summary = "", .example = ""};
