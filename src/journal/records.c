#include "journal/records.h"

#include <string.h>
#include <zlib.h>

#include "journal/effects.h"
#include "journal/wire.h"
#include "model/level_projection.h"

enum { VERSION = 1, FRAME_BYTES = 8 };

static const char signature[] = "wowed journal\n";

static uint32_t checksum(const void *bytes, size_t size)
{
    return (uint32_t)crc32_z(0, bytes, size);
}

size_t record_begin(struct buffer *out)
{
    buffer_add_repeated(out, '\0', FRAME_BYTES);
    return out->size;
}

void record_end(struct buffer *out, size_t start)
{
    const size_t size = out->size - start;
    buffer_patch_u32(out, start - FRAME_BYTES, (uint32_t)size);
    buffer_patch_u32(out, start - FRAME_BYTES / 2, checksum(out->bytes + start, size));
}

void records_add_header(struct buffer *out, const char *path, uint64_t file_version)
{
    buffer_add_text(out, signature);
    buffer_add_u32(out, VERSION);
    const size_t start = record_begin(out);
    wire_add_text(out, path);
    buffer_add_u64(out, file_version);
    record_end(out, start);
}

/* No record is empty, which matters since a power cut can leave zeros at the end of a file. */
static bool read_record(struct reader *file, struct reader *content)
{
    const uint32_t size = reader_u32(file);
    const uint32_t expected = reader_u32(file);
    const uint8_t *bytes = reader_bytes(file, size);
    if (file->overrun || size == 0 || checksum(bytes, size) != expected) {
        return false;
    }
    *content = reader_over(bytes, size);
    return true;
}

/* Reads the signature, the version and the level's path, and leaves `file` at the checkpoint. */
static enum header_status read_header(struct reader *file, struct reader *path)
{
    const uint8_t *found = reader_bytes(file, sizeof signature - 1);
    const uint32_t version = reader_u32(file);
    if (file->overrun) {
        return HEADER_TRUNCATED;
    }
    if (memcmp(found, signature, sizeof signature - 1) != 0 || version != VERSION) {
        return HEADER_UNREADABLE;
    }
    if (!read_record(file, path)) {
        return file->overrun ? HEADER_TRUNCATED : HEADER_UNREADABLE;
    }
    return HEADER_VALID;
}

enum header_status records_read_header(const void *bytes, size_t size, uint64_t file_size,
                                       char **path, uint64_t *file_version)
{
    struct reader file = reader_over(bytes, size);
    struct reader content;
    const enum header_status header = read_header(&file, &content);
    if (header != HEADER_VALID) {
        return header;
    }
    const uint64_t checkpoint_start = file.at + FRAME_BYTES;
    if (checkpoint_start + reader_u32(&file) > file_size) {
        return HEADER_TRUNCATED;
    }
    *path = wire_text(&content);
    *file_version = reader_u64(&content);
    return HEADER_VALID;
}

/*
 * Replays the edits in `file` until one is torn, and shortens it to those that were valid. Returns
 * false if one had a good checksum but made no sense, since part of it has then been applied.
 */
static bool replay_edits(struct replay *replay, struct reader *file)
{
    struct reader rest = *file;
    struct reader content;
    bool valid = true;
    file->size = rest.at;
    while (valid && read_record(&rest, &content)) {
        valid = replay_edit(replay, &content);
        if (valid) {
            file->size = rest.at;
        }
    }
    return valid;
}

struct level *records_replay(const void *bytes, size_t size, struct report *report,
                             struct error *error)
{
    struct reader file = reader_over(bytes, size);
    struct reader checkpoint = {0};
    if (read_header(&file, &checkpoint) == HEADER_UNREADABLE) {
        error_set(error, "not a journal that this version of wowed can read");
        return NULL;
    }
    struct replay replay = {0};
    const bool whole = read_record(&file, &checkpoint);
    struct reader again = checkpoint;
    if (!whole || !replay_checkpoint(&replay, &checkpoint, report)) {
        replay_clear(&replay);
        error_set(error, "the journal's copy of the level is damaged");
        return NULL;
    }
    if (!replay_edits(&replay, &file)) {
        replay_clear(&replay);
        replay_checkpoint(&replay, &again, NULL);
        replay_edits(&replay, &file);
    }
    if (file.size < size) {
        report_add(report, NOTE_WARNING,
                   "the journal ends in a torn or damaged edit; all before it were recovered");
    }
    struct level *level = replay.level;
    replay.level = NULL;
    level_measure_in_steps(level);
    replay_clear(&replay);
    return level;
}
