/* wowed levels: the addresses of the levels in a project. */
#include "base/file.h"
#include "cli/console.h"
#include "cli/operands.h"
#include "cli/subcommand.h"
#include "format/address.h"
#include "format/registry.h"

/* A single level lists itself, so that a script need not know which it was given. */
static bool find_levels(const char *path, struct texts *addresses, struct error *error)
{
    if (format_of_project(path)) {
        return address_list(path, addresses, error);
    }
    if (file_is_folder(path) && !address_seems_level(path)) {
        return operand_expand(path, addresses, error);
    }
    const struct format_options options = {0};
    struct level *level = format_load(path, &options, NULL, NULL, error);
    if (!level) {
        return false;
    }
    level_free(level);
    texts_add(addresses, path);
    return true;
}

static int run_levels(const struct arguments *arguments)
{
    struct texts addresses = {0};
    struct buffer lines = {0};
    struct error error;
    const bool found = find_levels(arguments->operands.items[0], &addresses, &error);
    for (size_t i = 0; found && i < addresses.count; i++) {
        text_add_printable(&lines, addresses.items[i]);
        buffer_add_char(&lines, '\n');
    }
    texts_clear(&addresses);
    if (!found) {
        return console_fail(&error);
    }
    return console_print(&lines) ? STATUS_DONE : STATUS_FAILED;
}

static const struct flag flags[] = {{0}};

const struct subcommand subcommand_levels = {
    .name = "levels",
    .operands = "FILE",
    .fewest = 1,
    .most = 1,
    .summary = "List the levels in a project or a folder, each by a name that opens it",
    .example = "wowed levels .",
    .flags = flags,
    .yields_to_file = true,
    .run = run_levels,
};
