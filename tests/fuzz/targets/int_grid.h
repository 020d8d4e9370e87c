/* The promise that bitmaps and grids share: a copy of what loads is the same level. */
#ifndef WOWED_TESTS_FUZZ_TARGETS_INT_GRID_H
#define WOWED_TESTS_FUZZ_TARGETS_INT_GRID_H

#include <stdlib.h>

#include "format/registry.h"

static inline void fuzz_int_grid(const struct format *format, const uint8_t *data, size_t size)
{
    const struct format_options options = {.format = format->name, .is_copy = true};
    struct report report = {0};
    struct buffer bytes = {0};
    struct error error;
    struct level *level = format_load_bytes("in", data, size, &options, NULL, NULL, &error);
    if (level && format_save_bytes(level, "-", format, &options, &bytes, &report, &error)) {
        struct level *again =
            format_load_bytes("in", bytes.bytes, bytes.size, &options, NULL, NULL, &error);
        if (!again || !level_equal(level, again)) {
            abort();
        }
        level_free(again);
    }
    level_free(level);
    report_clear(&report);
    buffer_clear(&bytes);
}

#endif
