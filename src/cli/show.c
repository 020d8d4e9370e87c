#include "cli/subcommand.h"

const struct subcommand subcommand_show = {.name = "show", .operands = "", .summary = ""};
