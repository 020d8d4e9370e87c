/* A .level that reads is saved byte for byte, and written afresh it reads as the same level. */
#include <stdlib.h>
#include <string.h>

#include "format/level/level_format.h"
#include "format/registry.h"
#include "fuzz/fuzz.h"

static const char path[] = "/levels/fuzz.level";

/* Alone, so that no path in the input is ever opened. */
static const struct format_options options = {.format = "level", .alone = true};

static struct buffer save(const struct level *level)
{
    struct buffer text = {0};
    struct report report = {0};
    struct error error;
    if (!format_save_bytes(level, path, &format_level, &options, &text, &report, &error)) {
        abort();
    }
    report_clear(&report);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct level *level = format_load_bytes(path, data, size, &options, NULL, NULL, &error);
    if (!level) {
        return 0;
    }
    struct buffer kept = save(level);
    if (kept.size != size || memcmp(kept.bytes, data, size) != 0) {
        abort();
    }
    buffer_clear(&level->source);
    struct buffer fresh = save(level);
    struct level *again =
        format_load_bytes(path, fresh.bytes, fresh.size, &options, NULL, NULL, &error);
    if (!again || !level_equal(level, again)) {
        abort();
    }
    buffer_clear(&kept);
    buffer_clear(&fresh);
    level_free(again);
    level_free(level);
    return 0;
}
