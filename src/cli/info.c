#include "cli/subcommand.h"

const struct subcommand subcommand_info = {.name = "info", .operands = "", .summary = ""};
