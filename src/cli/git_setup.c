#include "cli/subcommand.h"

const struct subcommand subcommand_git_setup = {.name = "git-setup", .operands = "", .summary = ""};
