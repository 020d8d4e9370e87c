/* For both of Tiled's syntaxes. What is saved of a map must open again, and hold as much. */
#ifndef WOWED_TESTS_FUZZ_TILED_MAP_H
#define WOWED_TESTS_FUZZ_TILED_MAP_H

#include <stdlib.h>

#include "format/registry.h"
#include "format/tmx/tmx.h"
#include "fuzz/fuzz.h"

/* Saving is checked elsewhere for maps so large that it would only slow the search. */
enum { MOST_PIXELS = 1 << 24 };

static inline bool same_counts(const struct level *a, const struct level *b)
{
    return a->layer_count == b->layer_count && a->cell_count == b->cell_count &&
           a->objects.count == b->objects.count && value_equal(&a->fields, &b->fields);
}

static inline int fuzz_tiled_map(const struct format *format, const char *path, const uint8_t *data,
                                 size_t size)
{
    const struct format_options options = {.format = format->name, .alone = true, .lossy = true};
    struct error error;
    struct report report = {0};
    struct buffer saved = {0};
    struct level *map = format_load_bytes(path, data, size, &options, NULL, NULL, &error);
    if (map && map->size.x * map->size.y < MOST_PIXELS &&
        format_save_bytes(map, path, format, &options, &saved, &report, &error)) {
        struct level *again =
            format_load_bytes(path, saved.bytes, saved.size, &options, NULL, NULL, &error);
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

#endif
