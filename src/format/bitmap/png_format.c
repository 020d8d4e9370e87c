/*
 * PNG bitmaps: a pixel is a cell. An image that is more than black and white leaves its checksum
 * as the style "art", so that it is not saved over by mistake.
 */
#include <inttypes.h>
#include <zlib.h>

#include "base/file.h"
#include "base/memory.h"
#include "format/bitmap/bitmap.h"
#include "format/game/game_file.h"
#include "format/int_grid.h"
#include "format/translate/mapping.h"
#include "format/translate/translate.h"
#include "model/residue.h"
#include "syntax/png/png.h"

#define PNG_STYLE "png.style"
#define BLACK COLOUR(0x000000)
#define WHITE COLOUR(0xFFFFFF)

enum { HALF = 128 };

/* Decides which tile a pixel becomes. */
struct classifier {
    int threshold;
    bool invert;
    tile_id solid;
    struct table mapped; /* maps an opaque colour to a tile id */
};

static bool probe_png(const struct input *input)
{
    return png_has_signature(input->bytes.bytes, input->bytes.size);
}

static int64_t checksum(const struct buffer *bytes)
{
    return (int64_t)crc32_z(0, (const Bytef *)buffer_text(bytes), bytes->size);
}

static struct classifier new_classifier(const struct format_options *options, struct level *level)
{
    struct classifier classifier = {
        .threshold = options->has_threshold ? options->threshold : HALF,
        .invert = options->invert,
        .solid = level_tile_id(level, int_grid_tile(INT_GRID_SOLID)),
    };
    for (size_t i = 0; i < options->map.count; i++) {
        colour shade;
        if (mapping_colour(options->map.items[i], &shade)) {
            table_set(&classifier.mapped, shade, level_tile_id(level, mapping_colour_tile(shade)));
        }
    }
    return classifier;
}

static tile_id classify_pixel(const struct classifier *classifier, colour shade)
{
    if (colour_alpha(shade) < HALF) {
        return TILE_EMPTY;
    }
    const tile_id mapped = table_get(&classifier->mapped, COLOUR(shade));
    if (mapped != TILE_EMPTY) {
        return mapped;
    }
    return (colour_luma(shade) >= classifier->threshold) != classifier->invert ? classifier->solid
                                                                               : TILE_EMPTY;
}

static bool read_cells(const struct image *image, const struct input *input, struct level *level,
                       struct layer *layer, struct error *error)
{
    struct classifier classifier = new_classifier(input->options, level);
    const tile_id of_black = classify_pixel(&classifier, BLACK);
    const tile_id of_white = classify_pixel(&classifier, WHITE);
    const size_t width = (size_t)image->width;
    tile_id *ids = memory_new(width, sizeof *ids);
    bool is_art = false;
    bool ok = true;
    for (int32_t y = 0; ok && y < image->height; y++) {
        const colour *row = &image->pixels[(size_t)y * width];
        for (size_t x = 0; x < width; x++) {
            if (row[x] == BLACK || row[x] == WHITE) {
                ids[x] = row[x] == WHITE ? of_white : of_black;
            } else {
                ids[x] = classify_pixel(&classifier, row[x]);
                is_art = true;
            }
        }
        ok = level_put_row(level, layer, (struct cell){0, y}, width, ids, error) &&
             format_progress(input->options, (size_t)y, (size_t)image->height, error);
    }
    if (is_art) {
        residue_set(&level->residue, PNG_STYLE, "art", value_int(checksum(&input->bytes)));
    }
    int_grid_set_size(level, layer, image->width, image->height);
    table_clear(&classifier.mapped);
    free(ids);
    return ok;
}

static struct level *read_int_grid(const struct input *input, struct error *error)
{
    struct image image;
    if (!png_decode(input->bytes.bytes, input->bytes.size, &image, error)) {
        return NULL;
    }
    struct game *game = game_load(INT_GRID_GAME, NULL, input->report, error);
    struct level *level = game ? int_grid_new_level(game) : NULL;
    const struct layer *layer = level ? int_grid_layer(level, NULL, error) : NULL;
    if (!layer || !read_cells(&image, input, level, level_edit_layer(level, layer->id), error)) {
        level_free(level);
        level = NULL;
    }
    image_clear(&image);
    return level;
}

static struct level *read_png(struct input *input, struct error *error)
{
    struct level *numbers = read_int_grid(input, error);
    struct level *translated = NULL;
    if (numbers && !translate_to_game(numbers, input->options->game, input->options, input->report,
                                      &translated, error)) {
        level_free(numbers);
        return NULL;
    }
    if (translated) {
        level_free(numbers);
    }
    return translated ? translated : numbers;
}

/*
 * Whether writing loses the colours of the image that was read. Overwriting that image always does.
 * So does a save to a new file, since editing then goes on there; an export does not.
 */
static bool loses_art(const struct level *level, const struct output *output)
{
    const struct value *art = residue_get(&level->residue, PNG_STYLE, "art");
    if (!art) {
        return false;
    }
    struct buffer old = {0};
    struct error ignored;
    const bool loses =
        !text_equal(output->path, "-") && file_read_regular(output->path, &old, &ignored)
            ? checksum(&old) == value_as_int(art, -1)
            : !output->options->is_copy;
    buffer_clear(&old);
    return loses;
}

static void report_lost_details(const struct level *level, const struct int_grid *numbers,
                                struct report *report)
{
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        const int64_t number = int_grid_number(level_tile(level, id));
        if (numbers->used[id] && number != INT_GRID_SOLID) {
            report_add(report, NOTE_LOSS, "the number %" PRId64 ", which would become %d", number,
                       INT_GRID_SOLID);
        }
    }
    for (size_t i = 0; i < level->fields.count; i++) {
        report_add(report, NOTE_LOSS, "the level's field '%s'", level->fields.members[i].key);
    }
}

static bool write_pixels(const struct int_grid *numbers, struct output *output, struct error *error)
{
    const struct area area = numbers->area;
    const size_t width = (size_t)area_width(area);
    tile_id *ids = memory_new(width, sizeof *ids);
    colour *row = memory_new(width, sizeof *row);
    struct png_encoder *encoder =
        png_encoder_new(area_width(area), area_height(area), IMAGE_BLACK_AND_WHITE, &output->bytes);
    bool ok = true;
    for (int32_t y = area.top; ok && y <= area.bottom; y++) {
        grid_get_row(&numbers->layer->grid, (struct cell){area.left, y}, width, ids);
        for (size_t x = 0; x < width; x++) {
            row[x] = (ids[x] != TILE_EMPTY) != output->options->invert ? WHITE : BLACK;
        }
        ok = png_encoder_add_row(encoder, row, error) &&
             format_progress(output->options, (size_t)(y - area.top), (size_t)area_height(area),
                             error);
    }
    png_encoder_free(encoder);
    free(row);
    free(ids);
    return ok;
}

static bool write_png(const struct level *level, struct output *output, struct error *error)
{
    struct int_grid numbers;
    if (!int_grid_choose(level, output, &numbers, error)) {
        return false;
    }
    if (!output->options->is_copy) {
        report_lost_details(level, &numbers, output->report);
    }
    if (loses_art(level, output)) {
        report_add(output->report, NOTE_LOSS,
                   "the image's colours: a bitmap is written in black and white");
    }
    free(numbers.used);
    if (area_is_empty(numbers.area)) {
        return error_set(error, "the level has no size and no tiles, and a PNG cannot be empty");
    }
    return image_check_size(area_width(numbers.area), area_height(numbers.area), error) &&
           write_pixels(&numbers, output, error);
}

const struct format format_png = {
    .name = "png",
    .title = "PNG bitmap",
    .extensions = "png",
    .game = INT_GRID_GAME,
    .is_int_grid = true,
    .is_image = true,
    .probe = probe_png,
    .read = read_png,
    .write = write_png,
};
