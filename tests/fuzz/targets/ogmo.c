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
#include "syntax/json/json.h"

/* Larger levels are as valid, but writing them out takes all the time. */
static bool is_small(const struct level *level)
{
    double cells = 0;
    for (size_t i = 0; i < level->layer_count; i++) {
        cells += (double)area_size(level_cells_within(level, level->layers[i]));
    }
    return cells < 10000;
}

static struct level *read_with(const struct value *project, const struct value *json,
                               const struct input *input)
{
    struct error error;
    struct game *game = project ? project_to_game(project, "/missing/a.ogmo", NULL, &error)
                                : game_load("ogmo", NULL, NULL, &error);
    return game ? ogmo_read_level(json, game, input, &error) : NULL;
}

static void check_saving(const struct level *level, const struct value *project,
                         const struct input *input)
{
    struct report report = {0};
    struct buffer text = {0};
    struct value json = {0};
    struct error error;
    if (format_save_bytes(level, "a.json", &format_ogmo, input->options, &text, &report, &error)) {
        struct level *again = json_read(text.bytes, text.size, &json, &error)
                                  ? read_with(project, &json, input)
                                  : NULL;
        if (!again || again->cell_count != level->cell_count ||
            again->objects.count != level->objects.count) {
            abort();
        }
        level_free(again);
    }
    value_clear(&json);
    buffer_clear(&text);
    report_clear(&report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct format_options options = {.alone = true};
    struct input input = {.path = "a.json", .folder = "/missing", .options = &options};
    struct value json;
    struct error error;
    if (!json_read((const char *)data, size, &json, &error)) {
        return 0;
    }
    buffer_add(&input.bytes, data, size);
    const bool paired = json.type == VALUE_LIST && json.count == 2;
    if (paired) {
        map_remove(&json.items[0], "tilesets"); /* they name files, which a fuzzer must not open */
    }
    const struct value *project = paired ? &json.items[0] : NULL;
    struct level *level = read_with(project, paired ? &json.items[1] : &json, &input);
    if (level && is_small(level)) {
        check_saving(level, project, &input);
    }
    level_free(level);
    buffer_clear(&input.bytes);
    value_clear(&json);
    return 0;
}
