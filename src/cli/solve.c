/* wowed solve: searches for a route from the spawn to a goal. */
#include "play/solve.h"
#include "base/file.h"
#include "cli/console.h"
#include "cli/subcommand.h"
#include "syntax/json/json.h"

static void write_json(const struct solution *solution, const struct level *level,
                       struct buffer *out)
{
    static const char *const endings[] = {
        [SOLVE_FOUND] = "found",          [SOLVE_NO_GOAL] = "no-goal",
        [SOLVE_EXHAUSTED] = "exhausted",  [SOLVE_OUT_OF_TIME] = "time",
        [SOLVE_OUT_OF_MEMORY] = "memory", [SOLVE_INTERRUPTED] = "interrupted",
    };
    struct buffer message = {0};
    struct buffer inputs = {0};
    solution_describe(solution, level, &message);
    inputs_write(&solution->inputs, &inputs);
    const struct cell last = solution_last_cell(solution, level);

    struct value json = value_map();
    map_add(&json, "found", value_bool(solution->found));
    map_add(&json, "ending", value_text(endings[solution->ending]));
    map_add(&json, "message", value_take_text(&message));
    map_add(&json, "precise", value_bool(solution->precise));
    map_add(&json, "frames", value_int((int64_t)solution->inputs.count));
    struct value *cell = map_add(&json, "cell", value_list());
    list_add(cell, value_int(last.x));
    list_add(cell, value_int(last.y));
    map_add(&json, "states", value_int((int64_t)solution->states));
    map_add(&json, "inputs", value_take_text(&inputs));
    json_write(&json, JSON_COMPACT, 0, out);
    value_clear(&json);
}

static int report_solution(const struct arguments *arguments, const struct solution *solution,
                           const struct level *level)
{
    const char *out = arguments_get(arguments, "-o");
    struct error error;
    if (solution->found && out && !inputs_save(&solution->inputs, out, &error)) {
        return console_fail_usage(&error);
    }
    /* Standard output holds nothing but the inputs, so that it can be piped to `replay`. */
    if (text_equal(out, "-") && solution->found) {
        return STATUS_DONE;
    }
    struct buffer line = {0};
    if (arguments_get(arguments, "--json")) {
        write_json(solution, level, &line);
    } else {
        solution_describe(solution, level, &line);
    }
    if (text_equal(out, "-")) {
        error_set(&error, "%s", buffer_text(&line));
        buffer_clear(&line);
        return console_fail(&error);
    }
    buffer_add_char(&line, '\n');
    if (!console_print(&line)) {
        return STATUS_USAGE;
    }
    return solution->found ? STATUS_DONE : STATUS_FAILED;
}

static bool check_target(const struct arguments *arguments, struct error *error)
{
    const char *out = arguments_get(arguments, "-o");
    if (text_equal(out, "-") && arguments_get(arguments, "--json")) {
        return error_set(error, "-o - and --json cannot both use standard output");
    }
    return !out || !file_same(out, arguments->operands.items[0]) ||
           error_set(error, "-o: the inputs would replace the level itself, '%s'", out);
}

/* Status 1 means that no route was found, so a file that cannot be used gives 2. */
static int run_solve(const struct arguments *arguments)
{
    struct solve_options options = {0};
    struct error error;
    if (!console_read_seconds(arguments, &options.seconds, &error) ||
        !check_target(arguments, &error)) {
        return console_fail_usage(&error);
    }
    struct level *level = NULL;
    struct world *world = console_load_world(arguments->operands.items[0], arguments, &level);
    int status = STATUS_USAGE;
    if (world) {
        options.start = world->spawn;
        struct solution solution = solve(world, &options);
        status = report_solution(arguments, &solution, level);
        solution_clear(&solution);
    }
    world_free(world);
    level_free(level);
    return status;
}

static const struct flag flags[] = {
    {"-o", "INPUTS", "save the route for replay; - is standard output"},
    SECONDS_FLAG,
    {"--json", NULL, "print one JSON object"},
    GAME_FLAG,
    {0},
};

const struct subcommand subcommand_solve = {
    .name = "solve",
    .operands = "LEVEL",
    .fewest = 1,
    .most = 1,
    .summary = "Search for a route to the goal; status 1 if none is found",
    .example = "wowed solve caves.wowlv -o caves.in",
    .flags = flags,
    .yields_to_file = true,
    .run = run_solve,
};
