/*
 * The input is the Variant of a World of Wonders level, uncompressed so that changes reach the
 * reader. An export that loses nothing must read back as the same level.
 */
#include <stdlib.h>

#include "format/registry.h"
#include "format/wow/wow.h"
#include "fuzz/fuzz.h"
#include "syntax/godot/payload.h"

static void check_export(const struct level *level)
{
    const struct format_options options = {0};
    struct error error;
    struct report report = {0};
    struct buffer file = {0};
    if (format_save_bytes(level, "a.wowlv", &format_wowlv, &options, &file, &report, &error)) {
        struct level *again =
            format_load_bytes("a.wowlv", file.bytes, file.size, &options, NULL, NULL, &error);
        if (!again || !level_equal(level, again)) {
            abort();
        }
        level_free(again);
    }
    report_clear(&report);
    buffer_clear(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct format_options options = {.format = format_project.name, .alone = true};
    struct error error;
    struct buffer file = {0};
    payload_begin(&file);
    buffer_add(&file, data, size);
    payload_end(&file, &error);
    struct level *level =
        format_load_bytes("input", file.bytes, file.size, &options, NULL, NULL, &error);
    if (level) {
        check_export(level);
    }
    level_free(level);
    buffer_clear(&file);
    return 0;
}
