/* Runs the rules that a level's game lists. The rules themselves are in rules_*.c. */
#include "check/check.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "check/inspection.h"

struct built_in {
    const char *name;
    void (*run)(struct inspection *inspection);
    const char *reported_as; /* the rule name in its findings; NULL to use `name` */
};

static const struct built_in built_ins[] = {
    {"no-goal", rule_no_goal},
    {"no-hazard", rule_no_hazard},
    {"spawn-in-ground", rule_spawn_in_ground},
    {"spawn-in-hazard", rule_spawn_in_hazard},
    {"goal-unreachable", rule_goal_unreachable},
    {"no-floor", rule_no_floor},
    {"buried", rule_buried},
    {"walled-off", rule_walled_off},
    {"endless-patrol", rule_endless_patrol},
    {"fewer-dashes", rule_fewer_dashes},
    {"thin-hazard", rule_thin_hazard},
    {"field-range", rule_field_range},
    {"duplicate", rule_duplicate},
    {"duplicate-id", rule_duplicate_id},
    {"duplicate-id-anywhere", rule_duplicate_id_anywhere, "duplicate-id"},
    {"dangling-link", rule_dangling_link},
    {"forbidden-link", rule_forbidden_link},
    {"over-limit", rule_over_limit},
    {"old-generation", rule_old_generation},
    {"unknown-tile", rule_unknown_tile},
    {"solid-backdrop", rule_solid_backdrop},
    {"missing-file", rule_missing_file},
    {"missing-tileset", rule_missing_tileset},
};

/* What a rule that cannot be run is reported as. */
static const char unknown_rule[] = "unknown-rule";

static const struct built_in *find_built_in(const char *name, struct error *error)
{
    struct suggestion nearest = suggestion_for(name);
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        if (text_equal_nocase(built_ins[i].name, name)) {
            return &built_ins[i];
        }
        suggestion_offer(&nearest, built_ins[i].name);
    }
    error_set(error, "none of that name is built in%s", nearest.hint);
    return NULL;
}

/* Returns false for a rule that makes no sense. */
static bool apply_rule(struct inspection *inspection, const struct rule *rule,
                       const struct texts *skipped, struct error *error)
{
    inspection->rule = rule->name;
    inspection->severity = rule->severity;
    inspection->message = rule->message;
    if (texts_contain(skipped, rule->name)) {
        return true;
    }
    if (rule->field) {
        return rule_on_field(inspection, rule, error);
    }
    const struct built_in *built_in = find_built_in(rule->name, error);
    if (!built_in) {
        return false;
    }
    inspection->rule = built_in->reported_as ? built_in->reported_as : built_in->name;
    if (!texts_contain(skipped, inspection->rule)) {
        built_in->run(inspection);
    }
    return true;
}

static void run_rule(struct inspection *inspection, const struct rule *rule,
                     const struct texts *skipped)
{
    struct error error;
    if (!apply_rule(inspection, rule, skipped, &error) && !texts_contain(skipped, unknown_rule)) {
        inspection->rule = unknown_rule;
        inspection->severity = SEVERITY_WARNING;
        inspection->message = NULL;
        inspection_note(inspection, (struct fault){0}, "the game's rule '%s' was not run: %s",
                        rule->name, error.message);
    }
    table_clear(&inspection->subjects);
}

/* For a rule that applies to every game. A game may list it, to word it or make it an error. */
static void run_rule_unless_listed(struct inspection *inspection, const char *name,
                                   const struct texts *skipped)
{
    const struct game *game = inspection->level->game;
    for (size_t i = 0; i < game->rule_count; i++) {
        if (text_equal_nocase(game->rules[i].name, name)) {
            return;
        }
    }
    const struct rule rule = {text_copy(name), SEVERITY_WARNING};
    run_rule(inspection, &rule, skipped);
    free(rule.name);
}

static int compare_findings(const void *left, const void *right)
{
    const struct finding *a = left;
    const struct finding *b = right;
    if (a->severity != b->severity) {
        return a->severity == SEVERITY_ERROR ? -1 : 1;
    }
    const int by_rule = strcmp(a->rule, b->rule);
    const int by_place = cell_compare(a->cell, b->cell);
    if (by_rule != 0) {
        return by_rule;
    }
    return by_place != 0 ? by_place : strcmp(a->message, b->message);
}

static int compare_places(const void *left, const void *right)
{
    return cell_compare(*(const struct cell *)left, *(const struct cell *)right);
}

/* Sorts a finding's places into reading order, and drops repeats. */
static void sort_places(struct finding *finding)
{
    struct cell *places = finding->places;
    size_t kept = 0;
    if (finding->place_count > 1) {
        qsort(places, finding->place_count, sizeof *places, compare_places);
    }
    for (size_t i = 0; i < finding->place_count; i++) {
        if (kept == 0 || !cell_equal(places[i], places[kept - 1])) {
            places[kept++] = places[i];
        }
    }
    finding->place_count = kept;
}

bool check_level(const struct level *level, const struct check_options *options,
                 struct findings *out)
{
    struct inspection inspection = {
        .level = level,
        .frame = level_cell_layout(level, level_main_layer(level)),
        .cancel = {options->interrupted, options->context},
    };
    /* Asking first lets even the check of a small level give way. */
    may_continue(&inspection.cancel, WORK_BETWEEN_POLLS);
    for (size_t i = 0; i < level->game->rule_count && !inspection.cancel.stopped; i++) {
        run_rule(&inspection, &level->game->rules[i], &options->skipped);
    }
    run_rule_unless_listed(&inspection, "dangling-link", &options->skipped);
    run_rule_unless_listed(&inspection, "missing-file", &options->skipped);
    if (options->solve_seconds > 0 && !inspection.cancel.stopped) {
        rules_of_route(&inspection, options);
    }
    inspection_end(&inspection);
    if (inspection.cancel.stopped) {
        findings_clear(&inspection.findings);
        return false;
    }
    findings_clear(out);
    *out = inspection.findings;
    for (size_t i = 0; i < out->count; i++) {
        sort_places(&out->items[i]);
    }
    if (out->count > 1) {
        qsort(out->items, out->count, sizeof *out->items, compare_findings);
    }
    return true;
}

void findings_clear(struct findings *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        free(findings->items[i].rule);
        free(findings->items[i].message);
        free(findings->items[i].places);
    }
    free(findings->items);
    *findings = (struct findings){0};
}

void finding_describe(const struct finding *finding, struct buffer *out)
{
    buffer_add_text(out, finding->message);
    if (finding->count > 1) {
        buffer_printf(out, " (%zu like it%s", finding->count, finding->has_cell ? ", first " : ")");
    } else if (finding->has_cell) {
        buffer_add_text(out, " (");
    }
    if (finding->has_cell) {
        buffer_printf(out, "at %" PRId32 ",%" PRId32 ")", finding->cell.x, finding->cell.y);
    }
}

static void add_unique(struct texts *names, const char *name)
{
    if (!texts_contain(names, name)) {
        texts_add(names, name);
    }
}

void check_list_rules(const struct game *game, struct texts *names)
{
    add_unique(names, unknown_rule);
    for (size_t i = 0; i < ROUTE_RULE_COUNT; i++) {
        add_unique(names, route_rule_names[i]);
    }
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        add_unique(names, built_ins[i].name);
    }
    for (size_t i = 0; game && i < game->rule_count; i++) {
        add_unique(names, game->rules[i].name);
    }
}
