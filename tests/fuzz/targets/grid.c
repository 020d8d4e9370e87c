/* Any bytes as a JSON grid. What loads and saves must load again as the same level. */
#include <stdlib.h>

#include "format/bitmap/bitmap.h"
#include "format/registry.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct format_options options = {.format = "grid"};
    struct report report = {0};
    struct buffer bytes = {0};
    struct error error;
    struct level *level = format_load_bytes("in", data, size, &options, NULL, NULL, &error);
    if (level && format_save_bytes(level, "-", &format_grid, &options, &bytes, &report, &error)) {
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
    return 0;
}
