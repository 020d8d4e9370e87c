#include "cli/subcommand.h"

const struct subcommand subcommand_diff = {.name = "diff", .operands = "", .summary = ""};
