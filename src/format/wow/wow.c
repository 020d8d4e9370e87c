/* Exports: the whole level as one Dictionary, compressed. Projects are in project.c. */
#include "format/wow/wow.h"

#include "format/wow/read.h"
#include "format/wow/write.h"
#include "syntax/godot/container.h"
#include "syntax/godot/payload.h"

static bool probe_export(const struct input *input)
{
    return container_has_magic(input->bytes.bytes, input->bytes.size);
}

static struct level *read_export(struct input *input, struct error *error)
{
    const struct reader file = reader_over(input->bytes.bytes, input->bytes.size);
    struct level *level = wow_new_level(input, error);
    if (level && !wow_read_export(level, file, input, error)) {
        level_free(level);
        return NULL;
    }
    return level;
}

static bool report_packing_progress(const void *options, size_t done, size_t total,
                                    struct error *error)
{
    return format_progress(options, done, total, error);
}

static bool write_packed(const struct level *level, enum wow_target target, struct output *output,
                         struct error *error)
{
    struct buffer payload = {0};
    const bool ok = wow_write_level(level, target, output, &payload, error) &&
                    container_write(payload.bytes, payload.size, &output->bytes,
                                    report_packing_progress, output->options, error) &&
                    payload_check_size(output->bytes.size, error);
    buffer_clear(&payload);
    return ok;
}

static bool write_export(const struct level *level, struct output *output, struct error *error)
{
    return write_packed(level, WOW_EXPORT, output, error);
}

static bool write_int32(const struct level *level, struct output *output, struct error *error)
{
    return write_packed(level, WOW_EXPORT_INT32, output, error);
}

static bool is_native(const struct level *level)
{
    return text_equal(level->game->name, WOW_GAME);
}

const struct format format_wowlv = {
    .name = "wowlv",
    .title = "World of Wonders export",
    .extensions = "wowlv",
    .implies_layers = true,
    .game = WOW_GAME,
    .git_attributes = "-text diff=wowed merge=wowed",
    .probe = probe_export,
    .read = read_export,
    .write = write_export,
    .is_native = is_native,
};

/* It has no probe: such a file opens as any export does, and so is saved as a current one. */
const struct format format_wowlv_int32 = {
    .name = "wowlv-int32",
    .title = "World of Wonders export, six integers a tile",
    .extensions = "",
    .implies_layers = true,
    .game = WOW_GAME,
    .read = read_export,
    .write = write_int32,
};
