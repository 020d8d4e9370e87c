/* Lines of FROM=TO, a blank line, and a .level: translated to each sort of game, and drawn. */
#include <string.h>

#include "base/memory.h"
#include "format/bitmap/bitmap.h"
#include "format/registry.h"
#include "format/translate/translate.h"
#include "fuzz/fuzz.h"
#include "render/picture.h"

enum { SIDE = 64 };

static bool drop_row(void *context, const colour *row, struct error *error)
{
    (void)context;
    (void)row;
    (void)error;
    return true;
}

static void draw(const struct level *level)
{
    bool *shown = memory_new(level->layer_count, sizeof *shown);
    memset(shown, true, level->layer_count * sizeof *shown);
    struct picture_plan plan = {.box = picture_extent(level, shown), .shown = shown};
    plan.scale = SIDE / MAX(1, MAX(plan.box.right - plan.box.left, plan.box.bottom - plan.box.top));
    struct art *art = art_new(level, NULL, NULL);
    struct error error;
    picture_draw(level, art, &plan, drop_row, NULL, &error);
    art_free(art);
    free(shown);
}

static void translate(const struct level *level, const struct format_options *options)
{
    static const char *const games[] = {"plain", "tiled", "grid"};
    struct report report = {0};
    struct buffer bytes = {0};
    struct error error;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        struct level *translated;
        translate_to_game(level, games[i], options, &report, &translated, &error);
        level_free(translated);
    }
    format_save_bytes(level, "-", &format_png, options, &bytes, &report, &error);
    report_clear(&report);
    buffer_clear(&bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct format_options options = {.format = "level", .alone = true, .is_copy = true};
    char *text = memory_copy(data, size);
    char *at = text;
    for (char *end; (end = strchr(at, '\n')) && end > at; at = end + 1) {
        *end = '\0';
        texts_add(&options.map, at);
    }
    struct error error;
    struct level *level = format_load_bytes("in", at, strlen(at), &options, NULL, NULL, &error);
    if (level) {
        translate(level, &options);
        draw(level);
    }
    level_free(level);
    texts_clear(&options.map);
    free(text);
    return 0;
}
