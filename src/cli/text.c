#include "cli/subcommand.h"

const struct subcommand subcommand_text = {.name = "text", .operands = "", .summary = ""};
