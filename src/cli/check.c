#include "cli/subcommand.h"

const struct subcommand subcommand_check = {.name = "check", .operands = "", .summary = ""};
