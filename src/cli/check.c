/* wowed check: what is wrong with levels, for a person or for CI. */
#include "check/check.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "cli/console.h"
#include "cli/operands.h"
#include "cli/subcommand.h"
#include "format/registry.h"
#include "syntax/json/json.h"

static const char *const severity_names[] = {
    [SEVERITY_WARNING] = "warning",
    [SEVERITY_ERROR] = "error",
};

struct run {
    struct format_options format;
    struct check_options check;
    const char *stdin_name; /* may be NULL */
    bool as_json;
    struct value files; /* what --json prints for each */
    struct texts rules; /* every name that --skip could have meant */
    size_t totals[COUNT_OF(severity_names)];
    size_t unreadable;
};

static struct value finding_as_json(const struct finding *finding)
{
    struct value json = value_map();
    map_add(&json, "severity", value_text(severity_names[finding->severity]));
    map_add(&json, "rule", value_text(finding->rule));
    map_add(&json, "message", value_text(finding->message));
    struct value *cell = map_add(&json, "cell", (struct value){0});
    if (finding->has_cell) {
        list_add(cell, value_int(finding->cell.x));
        list_add(cell, value_int(finding->cell.y));
    }
    map_add(&json, "count", value_int((int64_t)finding->count));
    return json;
}

static void write_finding(const char *name, const struct finding *finding, struct buffer *out)
{
    text_add_printable(out, name);
    buffer_printf(out, ": %s: ", severity_names[finding->severity]);
    text_add_printable(out, finding->rule);
    buffer_add_text(out, ": ");
    finding_describe(finding, out);
    buffer_add_char(out, '\n');
}

/* Counts and prints a failure to read, and returns its text. */
static struct value note_unreadable(struct run *run, const struct error *error)
{
    struct buffer cause = {0};
    error_describe(error, &cause);
    console_fail(error);
    run->unreadable++;
    return value_take_text(&cause);
}

/* Loads and checks one level. Returns why the file could not be read, or null if it could. */
static struct value load_and_check(struct run *run, const char *path, const char *name,
                                   struct findings *findings)
{
    struct report report = {0};
    struct error error;
    struct value failure = {0};
    struct level *level = format_load(path, &run->format, NULL, &report, &error);
    if (level && game_is_placeholder(level->game)) {
        error_set(&error, "cannot be checked without the definition of its game, %s",
                  level->game->path ? level->game->path : level->game->name);
        error_in_file(&error, name);
        level_free(level);
        level = NULL;
    }
    if (level) {
        console_report(name, &report);
        check_list_rules(level->game, &run->rules);
        check_level(level, &run->check, findings);
    } else {
        if (run->format.home && text_equal(error.file, "stdin")) {
            text_store(error.file, sizeof error.file, name);
        }
        failure = note_unreadable(run, &error);
    }
    report_clear(&report);
    level_free(level);
    return failure;
}

static bool check_file(struct run *run, const char *path)
{
    const bool is_piped = text_equal(path, "-");
    const char *name = path;
    if (is_piped) {
        name = run->stdin_name ? run->stdin_name : "stdin";
    }
    run->format.home = is_piped ? run->stdin_name : NULL;
    struct findings findings = {0};
    struct buffer lines = {0};
    struct value *file = list_add(&run->files, value_map());
    map_add(file, "file", value_text(name));
    map_add(file, "failure", load_and_check(run, path, name, &findings));
    struct value *listed = map_add(file, "findings", value_list());
    for (size_t i = 0; i < findings.count; i++) {
        run->totals[findings.items[i].severity]++;
        if (run->as_json) {
            list_add(listed, finding_as_json(&findings.items[i]));
        } else {
            write_finding(name, &findings.items[i], &lines);
        }
    }
    findings_clear(&findings);
    return console_print(&lines);
}

/* Checks each level that the operand names. Returns false only if findings cannot be printed. */
static bool check_operand(struct run *run, const char *operand)
{
    struct texts levels = {0};
    struct error error;
    if (!operand_expand(operand, &levels, &error)) {
        struct value *file = list_add(&run->files, value_map());
        map_add(file, "file", value_text(operand));
        map_add(file, "failure", note_unreadable(run, &error));
        map_add(file, "findings", value_list());
    }
    bool printed = true;
    for (size_t i = 0; printed && i < levels.count; i++) {
        printed = check_file(run, levels.items[i]);
    }
    texts_clear(&levels);
    return printed;
}

static bool print_json(struct run *run, bool passed)
{
    struct value json = value_map();
    struct buffer text = {0};
    map_add(&json, "ok", value_bool(passed));
    map_add(&json, "errors", value_int((int64_t)run->totals[SEVERITY_ERROR]));
    map_add(&json, "warnings", value_int((int64_t)run->totals[SEVERITY_WARNING]));
    map_add(&json, "files", value_take(&run->files));
    json_write(&json, JSON_INDENTED, 0, &text);
    buffer_add_char(&text, '\n');
    value_clear(&json);
    return console_print(&text);
}

/* A game may name rules of its own, so this can be known only once the files have been read. */
static bool skipped_rules_exist(const struct run *run, struct error *error)
{
    for (size_t i = 0; i < run->check.skipped.count && run->unreadable == 0; i++) {
        const char *name = run->check.skipped.items[i];
        if (!texts_contain(&run->rules, name)) {
            struct suggestion nearest = suggestion_for(name);
            for (size_t j = 0; j < run->rules.count; j++) {
                suggestion_offer(&nearest, run->rules.items[j]);
            }
            return error_set(error, "--skip: no rule is named '%s'%s", name, nearest.hint);
        }
    }
    return true;
}

static int run_check(const struct arguments *arguments)
{
    struct run run = {
        .format = {.game = arguments_get(arguments, "--game")},
        .stdin_name = arguments_get(arguments, "--path"),
        .as_json = arguments_get(arguments, "--json") != NULL,
    };
    arguments_get_all(arguments, "--skip", &run.check.skipped);
    struct error error;
    if (!console_read_solve_time(arguments, &run.check.solve_seconds, &error)) {
        texts_clear(&run.check.skipped);
        return console_fail_usage(&error);
    }
    bool printed = true;
    for (size_t i = 0; printed && i < arguments->operands.count; i++) {
        printed = check_operand(&run, arguments->operands.items[i]);
    }
    const bool strict = arguments_get(arguments, "--strict") != NULL;
    const bool passed = run.unreadable == 0 && run.totals[SEVERITY_ERROR] == 0 &&
                        (!strict || run.totals[SEVERITY_WARNING] == 0);
    int status = passed ? STATUS_DONE : STATUS_FAILED;
    if (printed && !skipped_rules_exist(&run, &error)) {
        status = console_fail_usage(&error);
    } else if (!printed || (run.as_json && !print_json(&run, passed))) {
        status = STATUS_FAILED;
    }
    value_clear(&run.files);
    texts_clear(&run.rules);
    texts_clear(&run.check.skipped);
    return status;
}

static const struct flag flags[] = {
    {"--json", NULL, "print one JSON object for all the files"},
    {"--strict", NULL, "fail on a warning too"},
    {"--skip", "RULE", "do not run this rule; repeats"},
    {"--solve", NULL, "also search for routes to the goal and to every pickup"},
    SECONDS_FLAG,
    {"--path", "NAME", "the name of the level on standard input"},
    GAME_FLAG,
    {0},
};

const struct subcommand subcommand_check = {
    .name = "check",
    .operands = "FILE...",
    .fewest = 1,
    .most = ANY_NUMBER,
    .summary = "Find what would spoil levels, or folders of them; status 1 if there is an error",
    .example = "wowed check --strict --skip no-hazard levels/*.wowlv",
    .flags = flags,
    .run = run_check,
};
