/*
 * The input is a checkpoint without its game's name and path, and then edits, each after a 16-bit
 * size. They are given good checksums. Whatever is recovered can be journalled again, and saved.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "format/level/level_format.h"
#include "format/registry.h"
#include "fuzz/fuzz.h"
#include "journal/effects.h"
#include "journal/records.h"
#include "journal/wire.h"

static struct level *replay_and_clear(struct buffer *file)
{
    struct error error;
    struct level *level = records_replay(file->bytes, file->size, NULL, &error);
    buffer_clear(file);
    return level;
}

static struct level *replay_input(struct reader in)
{
    struct buffer file = {0};
    records_add_header(&file, NULL, 0);
    for (bool first = true; !in.overrun && reader_left(&in) > 0; first = false) {
        const size_t claimed = reader_u16(&in);
        const size_t size = MIN(claimed, reader_left(&in));
        const size_t start = record_begin(&file);
        if (first) {
            wire_add_text(&file, "plain");
            wire_add_text(&file, NULL);
        }
        buffer_add(&file, reader_bytes(&in, size), size);
        record_end(&file, start);
    }
    return replay_and_clear(&file);
}

static void check_journals_again(const struct level *level)
{
    struct recorder recorder = {0};
    struct buffer file = {0};
    records_add_header(&file, NULL, 0);
    const size_t start = record_begin(&file);
    recorder_add_checkpoint(&recorder, level, &file);
    record_end(&file, start);
    recorder_clear(&recorder);
    struct level *again = replay_and_clear(&file);
    if (!again || again->cell_count != level->cell_count ||
        again->objects.count != level->objects.count) {
        abort();
    }
    level_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct level *level = replay_input(reader_over(data, size));
    if (level) {
        const struct format_options options = {.alone = true, .lossy = true};
        struct buffer saved = {0};
        struct report report = {0};
        struct error error;
        check_journals_again(level);
        format_save_bytes(level, "/a.level", &format_level, &options, &saved, &report, &error);
        report_clear(&report);
        buffer_clear(&saved);
        level_free(level);
    }
    return 0;
}
