/*
 * The input is the Variant of a World of Wonders level, uncompressed so that changes reach the
 * reader. An export that loses nothing must read back as the same level.
 */
#include <stdlib.h>

#include "format/game/game_file.h"
#include "format/registry.h"
#include "format/wow/read.h"
#include "format/wow/wow.h"
#include "fuzz/fuzz.h"
#include "syntax/godot/payload.h"

static const struct format_options options;
static const struct input input = {.path = "input", .options = &options};

/* All levels borrow one game, since loading it would take most of each run. */
static struct level *begin_level(void)
{
    static struct game *game;
    struct error error;
    if (!game) {
        game = game_load("wow", NULL, NULL, &error);
    }
    return level_new_default(game);
}

static void end_level(struct level *level)
{
    level->game = NULL;
    level_free(level);
}

static void check_export(const struct level *level)
{
    struct error error;
    struct report report = {0};
    struct buffer file = {0};
    if (format_save_bytes(level, "a.wowlv", &format_wowlv, &options, &file, &report, &error)) {
        struct level *again = begin_level();
        if (!wow_read_export(again, reader_over(file.bytes, file.size), &input, &error) ||
            !level_equal(level, again)) {
            abort();
        }
        end_level(again);
    }
    report_clear(&report);
    buffer_clear(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct buffer file = {0};
    struct level *level = begin_level();
    payload_begin(&file);
    buffer_add(&file, data, size);
    if (payload_end(&file, &error) &&
        wow_read_project_data(level, reader_over(file.bytes, file.size), &input, &error)) {
        check_export(level);
    }
    end_level(level);
    buffer_clear(&file);
    return 0;
}
