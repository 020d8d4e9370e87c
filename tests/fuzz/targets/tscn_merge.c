/*
 * The input is the base, ours and theirs of a Godot scene, with a form feed between them. Whether a
 * merge has conflicts must not depend on which side is taken at them.
 */
#include <stdlib.h>

#include "format/file_merge.h"
#include "format/tscn/tscn.h"
#include "fuzz/fuzz.h"

/* Returns false if the merge failed. */
static bool merge(const struct buffer *texts, enum side side, size_t *conflict_count)
{
    const struct choices choices = {.usual = side};
    struct file_merge job = {&texts[0], &texts[1], &texts[2], "/missing/a.tscn", &choices};
    struct error error;
    const bool ok = format_tscn.merge_file(&job, &error);
    *conflict_count = job.conflict_count;
    file_merge_clear(&job);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer texts[VERSION_COUNT] = {0};
    size_t version = 0;
    for (size_t i = 0; i < size; i++) {
        if (data[i] == '\f' && version + 1 < VERSION_COUNT) {
            version++;
        } else {
            buffer_add_char(&texts[version], (char)data[i]);
        }
    }
    size_t counts[SIDE_COUNT];
    if (merge(texts, OURS, &counts[OURS]) && merge(texts, THEIRS, &counts[THEIRS]) &&
        (counts[OURS] == 0) != (counts[THEIRS] == 0)) {
        abort();
    }
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        buffer_clear(&texts[i]);
    }
    return 0;
}
