/*
 * The input is a level, or a list of a project and a level. One that is written without loss must
 * read back with the same cells and objects.
 */
#include <stdlib.h>

#include "format/game/game_file.h"
#include "format/ogmo/ogmo.h"
#include "format/ogmo/read.h"
#include "format/registry.h"
#include "fuzz/fuzz.h"
#include "syntax/json/json_tree.h"

/* Larger levels are as valid, but writing them out takes all the time. */
static bool is_small(const struct level *level)
{
    double cells = 0;
    for (size_t i = 0; i < level->layer_count; i++) {
        cells += (double)area_size(level_cells_within(level, level->layers[i]));
    }
    return cells < 10000;
}

static const struct format_options options = {.alone = true};

static struct level *read_with(const struct value *project, const struct json *json,
                               const struct buffer *text)
{
    struct error error;
    struct game *game = project ? project_to_game(project, "/missing/a.ogmo", NULL, &error)
                                : game_load("ogmo", NULL, NULL, &error);
    struct input input = {.path = "a.json", .folder = "/missing", .options = &options};
    buffer_add(&input.bytes, text->bytes, text->size);
    struct level *level = game ? ogmo_read_level(json, game, &input, &error) : NULL;
    buffer_clear(&input.bytes);
    return level;
}

static void check_saving(const struct level *level, const struct value *project)
{
    struct report report = {0};
    struct buffer text = {0};
    struct error error;
    if (format_save_bytes(level, "a.json", &format_ogmo, &options, &text, &report, &error)) {
        struct json *json = json_parse(&text, &error);
        struct level *again = json ? read_with(project, json, &text) : NULL;
        if (!again || again->cell_count != level->cell_count ||
            again->objects.count != level->objects.count) {
            abort();
        }
        level_free(again);
        free(json);
    }
    buffer_clear(&text);
    report_clear(&report);
}

static void check_document(const struct json *json, const struct buffer *text)
{
    struct value paired_project = {0};
    const struct value *project = NULL;
    if (json_is_list(json) && json_count(json) == 2) {
        paired_project = json_to_value(json_first(json));
        /* Tilesets name files, which a fuzzer must not open. */
        map_remove(&paired_project, "tilesets");
        project = &paired_project;
        json = json_after(json_first(json));
    }
    struct level *level = read_with(project, json, text);
    if (level && is_small(level)) {
        check_saving(level, project);
    }
    level_free(level);
    value_clear(&paired_project);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer text = {0};
    struct error error;
    buffer_add(&text, data, size);
    struct json *json = json_parse(&text, &error);
    if (json) {
        check_document(json, &text);
    }
    free(json);
    buffer_clear(&text);
    return 0;
}
