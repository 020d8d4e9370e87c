#include "cli/subcommand.h"

const struct subcommand subcommand_merge = {.name = "merge", .operands = "", .summary = ""};
