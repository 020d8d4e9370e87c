#include "cli/subcommand.h"

const struct subcommand subcommand_render = {.name = "render", .operands = "", .summary = ""};
