/*
 * The input is a project. Its level is painted, so that the rules run, and must then read back with
 * the same objects. The result is also merged with the input.
 */
#include <stdlib.h>

#include "change/history.h"
#include "format/file_merge.h"
#include "format/ldtk/ldtk.h"
#include "format/registry.h"
#include "fuzz/fuzz.h"

static const char path[] = "/missing/a.ldtk";
static const struct format_options options = {.format = "ldtk", .alone = true};

static struct level *read_bytes(const void *bytes, size_t size)
{
    struct error error;
    return format_load_bytes(path, bytes, size, &options, NULL, NULL, &error);
}

static void check_saving(const struct level *level, const struct buffer *original)
{
    struct report report = {0};
    struct output output = {
        .path = path, .folder = "/missing", .options = &options, .report = &report};
    struct error error;
    buffer_add(&output.existing, original->bytes, original->size);
    if (format_ldtk.write(level, &output, &error) && report_count(&report, NOTE_LOSS) == 0) {
        struct level *again = read_bytes(output.bytes.bytes, output.bytes.size);
        if (!again || again->objects.count != level->objects.count) {
            abort();
        }
        level_free(again);
        struct file_merge merge = {&(struct buffer){0}, original, &output.bytes, path,
                                   &(struct choices){0}};
        format_ldtk.merge_file(&merge, &error);
        file_merge_clear(&merge);
    }
    output_clear(&output);
    report_clear(&report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer text = {0};
    buffer_add(&text, data, size);
    /* These keys name files, which a fuzzer must not open. */
    struct level *level = strstr(buffer_text(&text), "RelPath") ? NULL : read_bytes(data, size);
    if (level && level->size.x * level->size.y < 50000) {
        struct history *history = history_new(level);
        struct error error;
        for (size_t i = 0; i < level->layer_count; i++) {
            const struct layer *layer = level->layers[i];
            const tile_id id = history_tile_id(history, (struct tile){layer->source, 1});
            history_set_cell(history, layer->id, (struct cell){0}, id, &error);
        }
        history_commit(history, 0);
        check_saving(level, &text);
        history_free(history);
    } else {
        level_free(level);
    }
    buffer_clear(&text);
    return 0;
}
