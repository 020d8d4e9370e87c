/* wowed replay: plays a file of inputs on a level, so that a route kept in git tests its level. */
#include "play/replay.h"
#include "base/file.h"
#include "cli/console.h"
#include "cli/subcommand.h"

static bool check_operands(const char *level, const char *inputs, const char *trace,
                           struct error *error)
{
    if (text_equal(level, "-") && text_equal(inputs, "-")) {
        return error_set(error, "the level and the inputs cannot both be standard input");
    }
    return !trace || !(file_same(trace, level) || file_same(trace, inputs)) ||
           error_set(error, "--trace: the trace would replace '%s', which is being read", trace);
}

static int play_inputs(const struct world *world, const struct game *game,
                       const struct inputs *inputs, const char *trace_path)
{
    struct buffer summary = {0};
    struct buffer trace = {0};
    struct error error;
    const enum outcome outcome = replay(world, game, inputs, &summary, trace_path ? &trace : NULL);
    int status = outcome == OUTCOME_WON ? STATUS_DONE : STATUS_FAILED;
    if (trace_path && !file_replace(trace_path, trace.bytes, trace.size, &error)) {
        status = console_fail_usage(&error);
    } else if (!console_print(&summary)) {
        status = STATUS_USAGE;
    }
    buffer_clear(&summary);
    buffer_clear(&trace);
    return status;
}

/* Status 1 means that the run did not win, so a file that cannot be used gives 2. */
static int run_replay(const struct arguments *arguments)
{
    const char *level_path = arguments->operands.items[0];
    const char *inputs_path = arguments->operands.items[1];
    const char *trace_path = arguments_get(arguments, "--trace");
    struct error error;
    if (!check_operands(level_path, inputs_path, trace_path, &error)) {
        return console_fail_usage(&error);
    }
    struct level *level = NULL;
    struct world *world = console_load_world(level_path, arguments, &level);
    struct inputs inputs = {0};
    int status = STATUS_USAGE;
    if (world && inputs_load(inputs_path, &inputs, &error)) {
        status = play_inputs(world, level->game, &inputs, trace_path);
    } else if (world) {
        console_fail(&error);
    }
    inputs_clear(&inputs);
    world_free(world);
    level_free(level);
    return status;
}

static const struct flag flags[] = {
    {"--trace", "OUT.tsv", "also write a row for each frame"},
    GAME_FLAG,
    {0},
};

const struct subcommand subcommand_replay = {
    .name = "replay",
    .operands = "LEVEL INPUTS",
    .fewest = 2,
    .most = 2,
    .summary = "Play lines of FRAMES KEY... on a level; status 0 if they win",
    .example = "wowed replay caves.wowlv caves.in --trace run.tsv",
    .flags = flags,
    .yields_to_file = true,
    .run = run_replay,
};
