/* The input is a Tiled map in JSON. What is saved of it must open again, and hold as much. */
#include <stdlib.h>

#include "format/registry.h"
#include "format/tmx/tmx.h"
#include "fuzz/fuzz.h"

/* Saving is checked elsewhere for maps so large that it would only slow the search. */
enum { MOST_PIXELS = 1 << 24 };

static bool same_counts(const struct level *a, const struct level *b)
{
    return a->layer_count == b->layer_count && a->cell_count == b->cell_count &&
           a->objects.count == b->objects.count && value_equal(&a->fields, &b->fields);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct format_options options = {.format = "tmj", .alone = true, .lossy = true};
    struct error error;
    struct report report = {0};
    struct buffer saved = {0};
    struct level *map = format_load_bytes("/a.tmj", data, size, &options, NULL, NULL, &error);
    if (map && map->size.x * map->size.y < MOST_PIXELS &&
        format_save_bytes(map, "/a.tmj", &format_tmj, &options, &saved, &report, &error)) {
        struct level *again =
            format_load_bytes("/a.tmj", saved.bytes, saved.size, &options, NULL, NULL, &error);
        if (!again || (report_count(&report, NOTE_LOSS) == 0 && !same_counts(map, again))) {
            abort();
        }
        level_free(again);
    }
    level_free(map);
    buffer_clear(&saved);
    report_clear(&report);
    return 0;
}
