/* Chooses a subcommand and runs it. */
#include "config.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "cli/console.h"
#include "cli/subcommand.h"

static const struct subcommand *const subcommands[] = {
    &subcommand_convert,   &subcommand_info,    &subcommand_show,   &subcommand_render,
    &subcommand_check,     &subcommand_diff,    &subcommand_merge,  &subcommand_text,
    &subcommand_git_setup, &subcommand_recover, &subcommand_levels, &subcommand_dump,
    &subcommand_solve,     &subcommand_replay,
};

static bool yields_to_file(const struct subcommand *subcommand, int argc, char **argv)
{
    if (!subcommand->yields_to_file || !file_exists(subcommand->name)) {
        return false;
    }
    struct arguments arguments;
    struct error ignored;
    const bool fits = arguments_parse(subcommand, argc - 2, argv + 2, &arguments, &ignored);
    arguments_clear(&arguments);
    return !fits;
}

static const struct subcommand *find_subcommand(int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < COUNT_OF(subcommands); i++) {
        if (text_equal(subcommands[i]->name, argv[1]) &&
            !yields_to_file(subcommands[i], argc, argv)) {
            return subcommands[i];
        }
    }
    return &subcommand_edit;
}

/* `wowed chek a.level` would otherwise start a new level named "chek". */
static bool check_spelling(const struct arguments *arguments, struct error *error)
{
    const struct texts *operands = &arguments->operands;
    if (operands->count == 0 || strpbrk(operands->items[0], "./") ||
        file_exists(operands->items[0]) ||
        (operands->count == 1 && !text_equal(operands->items[0], "help"))) {
        return true;
    }
    struct suggestion nearest = suggestion_for(operands->items[0]);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        suggestion_offer(&nearest, subcommands[i]->name);
    }
    return error_set(error, "'%s' is neither a subcommand nor a file%s", operands->items[0],
                     nearest.hint);
}

static void list_subcommands(struct buffer *out)
{
    buffer_add_text(out, "\nSubcommands, each with its own --help:\n");
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        buffer_printf(out, "  %-10s %s\n", subcommands[i]->name, subcommands[i]->summary);
    }
}

static int print_help(const struct subcommand *subcommand)
{
    struct buffer help = {0};
    buffer_add_text(&help, "Usage: ");
    subcommand_write_usage(subcommand, &help);
    const bool has_flags = subcommand->flags[0].name != NULL;
    buffer_printf(&help, "%s\n\n%s\n%s", has_flags ? " [OPTION...]" : "", subcommand->summary,
                  has_flags ? "\nOptions:\n" : "");
    subcommand_write_flags(subcommand, &help);
    if (!subcommand->name) {
        list_subcommands(&help);
    }
    buffer_printf(&help, "\nExample:\n  %s\n", subcommand->example);
    return console_print(&help) ? STATUS_DONE : STATUS_FAILED;
}

static int print_version(void)
{
    struct buffer version = {0};
    buffer_add_text(&version, PACKAGE_STRING "\n");
    return console_print(&version) ? STATUS_DONE : STATUS_FAILED;
}

int main(int argc, char **argv)
{
    /* Only the character set: files must not depend on the locale's decimal mark. */
    setlocale(LC_CTYPE, "");
    /* Past a size limit, a write should fail and be cleaned up rather than end the program. */
    signal(SIGXFSZ, SIG_IGN);
    /* A closed pipe ends the program quietly, even if whatever started it ignores the signal. */
    signal(SIGPIPE, SIG_DFL);

    const struct subcommand *subcommand = find_subcommand(argc, argv);
    const int skipped = MIN(subcommand->name ? 2 : 1, argc);
    struct arguments arguments;
    struct error error;
    int status;
    if (!arguments_parse(subcommand, argc - skipped, argv + skipped, &arguments, &error) ||
        (!subcommand->name && !check_spelling(&arguments, &error))) {
        status = console_fail_usage(&error);
        fprintf(stderr, "Try 'wowed %s%s--help'.\n", subcommand->name ? subcommand->name : "",
                subcommand->name ? " " : "");
    } else if (arguments_get(&arguments, "--help")) {
        status = print_help(subcommand);
    } else if (arguments_get(&arguments, "--version")) {
        status = print_version();
    } else {
        status = subcommand->run(&arguments);
    }
    arguments_clear(&arguments);
    return status;
}
