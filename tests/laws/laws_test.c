/*
 * Tries every law on every sample of every format in the registry; laws/trial.h says how a format
 * supplies its samples. WOWED_LAWS chooses tests by a pattern such as "tmx*merge*".
 */
#include <fnmatch.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/registry.h"
#include "laws/trial.h"

static bool has_objects(const struct level *level)
{
    return level->objects.count > 0;
}

static const struct law {
    struct CMUnitTest test;
    bool (*applies)(const struct level *sample); /* NULL if it always does */
} laws[] = {
    {cmocka_unit_test(what_is_saved_reloads_the_same)},
    {cmocka_unit_test(opposite_edits_give_the_start)},
    {cmocka_unit_test(mirroring_mirrors_every_corner), has_objects},
    {cmocka_unit_test(links_keep_their_targets), has_links},
    {cmocka_unit_test(a_changed_value_is_spelling_or_is_diffed_and_merged)},
    {cmocka_unit_test(independent_edits_merge_to_both)},
};

/* Adds the address of each of the format's samples. */
static void list_samples(const struct format *format, struct texts *addresses)
{
    char *samples = source_path("tests/laws/samples");
    char *folder = path_join(samples, format->name);
    struct texts names = {0};
    struct error error;
    file_list(folder, &names, &error); /* a missing folder fails every_format_has_a_sample */
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        if (text_starts_with(names.items[i], "sample") &&
            !(format->has_members && format->list_levels(path, addresses, &error))) {
            texts_add(addresses, path);
        }
        free(path);
    }
    texts_clear(&names);
    free(folder);
    free(samples);
}

static void every_format_has_a_sample(void **state)
{
    (void)state;
    for (const struct format *const *format = formats; *format; format++) {
        struct texts addresses = {0};
        list_samples(*format, &addresses);
        if (addresses.count == 0) {
            fail_msg("there is no tests/laws/samples/%s/sample*", (*format)->name);
        }
        texts_clear(&addresses);
    }
}

struct plan {
    struct CMUnitTest *tests;
    size_t count;
    struct texts names; /* which the tests borrow */
};

static char *keep_name(struct plan *plan, const char *name)
{
    texts_add(&plan->names, name);
    return plan->names.items[plan->names.count - 1];
}

static void plan_sample(struct plan *plan, const struct format *format, const char *address)
{
    struct error error;
    struct level *sample = format_load(address, &(struct format_options){0}, NULL, NULL, &error);
    for (const struct law *law = laws; law < laws + COUNT_OF(laws); law++) {
        if (sample && law->applies && !law->applies(sample)) {
            continue;
        }
        struct trial *trial = memory_new(1, sizeof *trial);
        *trial = (struct trial){.format = format, .name = keep_name(plan, path_name(address))};
        char *title = text_format("%s/%s: %s", format->name, trial->name, law->test.name);
        char *sign = strchr(title, '#');
        if (sign) {
            *sign = '/'; /* in TAP it would start a directive */
        }
        *ARRAY_PUSH(plan->tests, plan->count) = (struct CMUnitTest){
            keep_name(plan, title), law->test.test_func, trial_set_up, trial_tear_down, trial};
        free(title);
    }
    level_free(sample);
}

/* cmocka passes a run in which its filter chose no test. */
static bool plan_matches(const struct plan *plan, const char *pattern)
{
    for (size_t i = 0; i < plan->count; i++) {
        if (fnmatch(pattern, plan->tests[i].name, 0) == 0) {
            return true;
        }
    }
    print_error("WOWED_LAWS=%s matches no test; the tests of a format are 'NAME/*'\n", pattern);
    return false;
}

int main(void)
{
    struct plan plan = {0};
    *ARRAY_PUSH(plan.tests, plan.count) =
        (struct CMUnitTest)cmocka_unit_test(every_format_has_a_sample);
    for (const struct format *const *format = formats; *format; format++) {
        struct texts addresses = {0};
        list_samples(*format, &addresses);
        for (size_t i = 0; i < addresses.count; i++) {
            plan_sample(&plan, *format, addresses.items[i]);
        }
        texts_clear(&addresses);
    }
    const char *pattern = getenv("WOWED_LAWS");
    cmocka_set_test_filter(pattern);
    const bool passed = (!pattern || plan_matches(&plan, pattern)) &&
                        _cmocka_run_group_tests("laws", plan.tests, plan.count, NULL, NULL) == 0;
    for (size_t i = 0; i < plan.count; i++) {
        free(plan.tests[i].initial_state);
    }
    free(plan.tests);
    texts_clear(&plan.names);
    return !passed;
}
