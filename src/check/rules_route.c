/* The rules that need a search. They share one, so they run together. */
#include "check/inspection.h"
#include "play/solve.h"

const char *const route_rule_names[ROUTE_RULE_COUNT] = {
    [RULE_NO_ROUTE] = "no-route",
    [RULE_PRECISE_ROUTE] = "precise-route",
    [RULE_UNREACHED] = "unreached",
};

/* Makes `rule` the rule being run. Returns false if the user skips it. */
static bool begin_rule(struct inspection *inspection, const struct check_options *options,
                       enum route_rule rule)
{
    table_clear(&inspection->subjects);
    inspection->rule = route_rule_names[rule];
    inspection->severity = rule == RULE_NO_ROUTE ? SEVERITY_ERROR : SEVERITY_WARNING;
    inspection->message = NULL;
    return !texts_contain(&options->skipped, inspection->rule);
}

static void note_goal(struct inspection *inspection, const struct check_options *options,
                      const struct solution *solution)
{
    const bool faulty = !solution->found || solution->precise;
    if (faulty &&
        begin_rule(inspection, options, solution->found ? RULE_PRECISE_ROUTE : RULE_NO_ROUTE)) {
        struct buffer text = {0};
        solution_summarise(solution, &text);
        const struct fault fault = {
            .has_cell = !solution->found && solution->ending != SOLVE_NO_GOAL,
            .cell = solution_last_cell(solution, inspection->level),
        };
        inspection_note(inspection, fault, "%s%s", buffer_text(&text),
                        fault.has_cell ? "; this is as far as the best run got" : "");
        buffer_clear(&text);
    }
}

static void note_pickups(struct inspection *inspection, const struct world *world,
                         const struct solution *solution)
{
    for (size_t i = 0; i < world->thing_count; i++) {
        const struct thing *thing = &world->things[i];
        if (thing_is_pickup(thing) && !solution->reached[i]) {
            const struct object *object = level_object(inspection->level, thing->key);
            inspection_note(inspection, fault_of(inspection, object), "no search reached this %s",
                            thing->kind->name);
        }
    }
}

void rules_of_route(struct inspection *inspection, const struct check_options *options)
{
    struct error error;
    struct world *world = world_new_with_spawn(inspection->level, &error);
    if (world) {
        const struct solve_options search = {
            .start = world->spawn,
            .seconds = options->solve_seconds,
            .pickups = !texts_contain(&options->skipped, route_rule_names[RULE_UNREACHED]),
            .interrupted = options->interrupted,
            .context = options->context,
        };
        struct solution solution = solve(world, &search);
        inspection->cancel.stopped |= solution.ending == SOLVE_INTERRUPTED;
        note_goal(inspection, options, &solution);
        if (begin_rule(inspection, options, RULE_UNREACHED)) {
            note_pickups(inspection, world, &solution);
        }
        solution_clear(&solution);
    } else if (begin_rule(inspection, options, RULE_NO_ROUTE)) {
        inspection_note(inspection, (struct fault){0}, "no search was made: %s", error.message);
    }
    table_clear(&inspection->subjects);
    world_free(world);
}
