/*
 * The input is a Godot scene. One that can be read must be saved unchanged, and what is saved after
 * its objects are copied must be readable.
 */
#include <stdlib.h>
#include <string.h>

#include "format/tscn/tscn.h"
#include "fuzz/fuzz.h"

static const struct format_options options = {.alone = true};

static struct level *read_scene(const void *bytes, size_t size)
{
    struct error error;
    struct input input = {.path = "a.tscn", .folder = "/missing", .options = &options};
    buffer_add(&input.bytes, bytes, size);
    struct level *level = format_tscn.read(&input, &error);
    buffer_clear(&input.bytes);
    return level;
}

/* The caller clears the result. */
static struct output write_scene(const struct level *level)
{
    struct error error;
    struct output output = {.path = "a.tscn", .folder = "/missing", .options = &options};
    if (!format_tscn.write(level, &output, &error)) {
        abort();
    }
    return output;
}

/* The copy of a zone is wider, so that it needs a shape of its own. */
static void copy_objects(struct level *level)
{
    const size_t count = level->objects.count;
    for (size_t i = 0; i < count; i++) {
        struct error error;
        struct object copy = object_copy(level_object_at(level, i));
        copy.file_id = NO_FILE_ID;
        copy.order = 0;
        copy.size.x *= 2;
        level_add_object(level, copy, NULL, &error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct level *level = read_scene(data, size);
    if (!level) {
        return 0;
    }
    struct output output = write_scene(level);
    if (output.bytes.size != size || memcmp(output.bytes.bytes, data, size) != 0) {
        abort();
    }
    output_clear(&output);

    copy_objects(level);
    output = write_scene(level);
    struct level *again = read_scene(output.bytes.bytes, output.bytes.size);
    if (!again) {
        abort();
    }
    level_free(again);
    output_clear(&output);
    level_free(level);
    return 0;
}
