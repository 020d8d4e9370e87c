#include "cli/subcommand.h"

const struct subcommand subcommand_recover = {.name = "recover", .operands = "", .summary = ""};
