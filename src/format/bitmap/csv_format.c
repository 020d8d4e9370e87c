/* CSV layers: a line for each row, and a whole number for each cell. */
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "format/bitmap/bitmap.h"
#include "format/bitmap/csv.h"
#include "format/int_grid.h"

/* A file with any other name must start with a row of numbers, as on standard input. */
static bool probe_csv(const struct input *input)
{
    if (input->is_folder) {
        return false;
    }
    const char *extension = path_extension(format_true_path(input->path, input->options));
    if (text_equal_nocase(extension, format_csv.extensions)) {
        return true;
    }
    struct buffer start = {0};
    encoding_decode_start(input->bytes.bytes, input->bytes.size, &start);
    const char *text = buffer_text(&start);
    const size_t length = strcspn(text, "\r\n");
    const bool is_row = strspn(text, "0123456789-\" " CSV_SEPARATORS) == length &&
                        strcspn(text, CSV_SEPARATORS) < length;
    buffer_clear(&start);
    return is_row;
}

/*
 * Blanks would be misread where they make up a whole line, or where they look like a separator at
 * the end of each row.
 */
static bool blanks_are_safe(const struct int_grid *numbers)
{
    const struct area area = numbers->area;
    if (area_width(area) < 2) {
        return false;
    }
    bool has_inner_blank = false;
    for (int32_t y = area.top; y <= area.bottom && !has_inner_blank; y++) {
        if (grid_get(&numbers->layer->grid, (struct cell){area.right, y}) != TILE_EMPTY) {
            return true;
        }
        for (int32_t x = area.left; x < area.right; x++) {
            has_inner_blank |= grid_get(&numbers->layer->grid, (struct cell){x, y}) == TILE_EMPTY;
        }
    }
    return has_inner_blank;
}

static void write_row(const struct level *level, const tile_id *ids, size_t count,
                      const struct csv_style *style, struct buffer *out)
{
    const char *quote = style->quotes ? "\"" : "";
    for (size_t x = 0; x < count; x++) {
        buffer_add_text(out, quote);
        if (ids[x] != TILE_EMPTY) {
            number_add_int(out, int_grid_number(level_tile(level, ids[x])));
        } else if (!style->leaves_empty_blank) {
            buffer_add_char(out, '0');
        }
        buffer_add_text(out, quote);
        if (x + 1 < count || style->ends_rows_with_separator) {
            buffer_add_char(out, style->separator);
        }
    }
}

static bool write_rows(const struct level *level, const struct int_grid *numbers,
                       struct output *output, struct error *error)
{
    const struct area area = numbers->area;
    const size_t columns = area_is_empty(area) ? 0 : (size_t)area_width(area);
    const size_t rows = area_is_empty(area) ? 0 : (size_t)area_height(area);
    struct csv_style style = csv_style_load(&level->residue);
    struct buffer text = {0};
    tile_id *ids = memory_new(columns + 1, sizeof *ids);
    style.leaves_empty_blank = style.leaves_empty_blank && !style.ends_rows_with_separator &&
                               rows > 0 && blanks_are_safe(numbers);
    if (style.names_separator) {
        buffer_printf(&text, CSV_SEPARATOR_LINE "%c%s", style.separator, style.line_end);
    }
    bool ok = true;
    for (size_t row = 0; ok && row < rows; row++) {
        const struct cell start = {area.left, area.top + (int32_t)row};
        grid_get_row(&numbers->layer->grid, start, columns, ids);
        write_row(level, ids, columns, &style, &text);
        if (row + 1 < rows || style.ends_last_line) {
            buffer_add_text(&text, style.line_end);
        }
        ok = format_progress(output->options, row, rows, error);
    }
    encoding_encode(buffer_text(&text), text.size, style.encoding, &output->bytes);
    buffer_clear(&text);
    free(ids);
    return ok;
}

static bool write_csv(const struct level *level, struct output *output, struct error *error)
{
    struct int_grid numbers;
    if (!int_grid_choose(level, output, &numbers, error)) {
        return false;
    }
    for (size_t i = 0; !output->options->is_copy && i < level->fields.count; i++) {
        report_add(output->report, NOTE_LOSS, "the level's field '%s'",
                   level->fields.members[i].key);
    }
    const bool ok = write_rows(level, &numbers, output, error);
    free(numbers.used);
    return ok;
}

const struct format format_csv = {
    .name = "csv",
    .title = "CSV layer",
    .extensions = "csv",
    .game = INT_GRID_GAME,
    .is_int_grid = true,
    .probe = probe_csv,
    .read = csv_read,
    .write = write_csv,
};
