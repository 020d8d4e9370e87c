#include "format/level/level_format.h"

#include <string.h>
#include <strings.h>

#include "base/encoding.h"
#include "base/limits.h"
#include "format/level/game_reference.h"
#include "format/level/source_patcher.h"
#include "model/level_projection.h"
#include "syntax/data/lines.h"

static bool probe(const struct input *input)
{
    struct buffer text = {0};
    encoding_decode_start(input->bytes.bytes, input->bytes.size, &text);
    struct line line = {.next = buffer_text(&text)};
    bool more = line_next(&line);
    while (more && line_is_blank_or_comment(&line)) {
        more = line_next(&line);
    }
    const bool found = more && *line.text == '{' &&
                       strncasecmp(blanks_skip(line.text + 1), "Level", strlen("Level")) == 0;
    buffer_clear(&text);
    return found;
}

/* A pipe or a temporary copy has no folder of its own, so its references stay as they were read. */
static const char *folder_for(const struct level *level, const struct output *output)
{
    const bool has_no_folder =
        !output->options->home && (output->options->alone || text_equal(output->path, "-"));
    const char *origin = game_reference_origin(level->game);
    return has_no_folder && origin ? origin : output->folder;
}

static bool write_level(const struct level *level, struct output *output, struct error *error)
{
    struct level in_tiles = level_view_in_tiles(level);
    struct writing to = {
        .level = &in_tiles,
        .folder = folder_for(level, output),
        .output = output,
        .options = output->options,
        .error = error,
    };
    const bool ok = check_level_writable(level, error) && patch_level(&to, &output->bytes);
    writing_clear(&to);
    level_view_clear(&in_tiles);
    return ok && (output->bytes.size <= LIMIT_UNPACKED_BYTES ||
                  error_set(error, "the file would pass the limit of %zu MiB",
                            LIMIT_UNPACKED_BYTES / MEBI));
}

const struct format format_level = {
    .name = "level",
    .title = "Data File",
    .extensions = "level",
    .git_attributes = "merge=wowed", /* its text, with the comments, is the best diff */
    .probe = probe,
    .read = level_read,
    .write = write_level,
};
