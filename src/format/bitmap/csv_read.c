/* Reads rows of whole numbers, as games and spreadsheets write them. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "format/bitmap/csv.h"
#include "format/game/game_file.h"
#include "format/int_grid.h"
#include "model/residue.h"

/* Doubles hold every whole number below this exactly. */
#define LARGEST_EXACT 0x1p53

enum { LONGEST_CELL = 40 };

struct scanner {
    const char *text;
    const char *at;
    struct csv_style style;
    struct level *level;
    struct layer *layer;
    struct error *error;

    int32_t rows;
    int32_t most_cells, fewest_cells; /* the cell counts of the longest and shortest rows */
    int32_t most_before_last_blank;   /* the most cells in a row, not counting a final blank */
    int32_t first_blank_column;       /* the leftmost column that is blank in any row */
    int32_t first_short_row;          /* the first of the shortest rows, counted from 1 */
    bool has_zero;
};

/* A semicolon comes first, since the locales that choose it write commas in their numbers. */
static char guess_separator(const char *text)
{
    if (strchr(text, ';')) {
        return ';';
    }
    return strchr(text, '\t') && !strchr(text, ',') ? '\t' : ',';
}

/* The size of the line end at `at`, or 0. Programs on Windows often double the CR by mistake. */
static size_t line_end_size(const char *at)
{
    if (text_starts_with(at, "\r\r\n")) {
        return 3;
    }
    if (text_starts_with(at, "\r\n")) {
        return 2;
    }
    return *at == '\r' || *at == '\n';
}

static void read_heading(struct scanner *scanner)
{
    const char *text = scanner->text;
    const char *end = text + strcspn(text, "\r\n");
    struct csv_style *style = &scanner->style;
    style->names_separator = text_starts_with(text, CSV_SEPARATOR_LINE) &&
                             end == text + strlen(CSV_SEPARATOR_LINE) + 1 &&
                             strchr(CSV_SEPARATORS, end[-1]);
    style->separator = guess_separator(text);
    if (style->names_separator) {
        style->separator = end[-1];
        scanner->at = end + line_end_size(end);
    }
    style->line_end = "\n";
    if (*end == '\r') {
        style->line_end = line_end_size(end) > 1 ? "\r\n" : "\r";
    }
    style->quotes = *scanner->at == '"';
}

/* Cells must be whole, but a spreadsheet may write one as 5.0, 5,00 or 5E+00. */
static bool parse_cell(const char *start, const char *end, int64_t *out)
{
    const char *at = start;
    if (number_scan_int(&at, out) && at == end) {
        return true;
    }
    char *text = memory_copy(start, (size_t)(end - start));
    struct error ignored;
    double real;
    const bool ok = number_parse_real(text, &real, &ignored) && real == floor(real) &&
                    fabs(real) < LARGEST_EXACT;
    *out = ok ? (int64_t)real : 0;
    free(text);
    return ok;
}

static void trim_spaces(const char **start, const char **end)
{
    while (*start < *end && (**start == ' ' || **start == '\t')) {
        ++*start;
    }
    while (*start < *end && ((*end)[-1] == ' ' || (*end)[-1] == '\t')) {
        --*end;
    }
}

/* Steps to the separator or line end that follows the cell. */
static bool read_cell(struct scanner *scanner, struct cell cell, bool *is_blank)
{
    const char stops[] = {scanner->style.separator, '\r', '\n', '\0'};
    const char *start = scanner->at;
    const char *end = start + strcspn(start, stops);
    scanner->at = end;
    trim_spaces(&start, &end);
    if (end - start >= 2 && *start == '"' && end[-1] == '"') {
        start++;
        end--;
        trim_spaces(&start, &end);
    }
    int64_t number = 0;
    *is_blank = start == end;
    if (!*is_blank && !parse_cell(start, end, &number)) {
        error_set(scanner->error, "expected a whole number, not '%.*s'%s",
                  (int)MIN(end - start, LONGEST_CELL), start,
                  cell.y == 0 ? "; a layer has no heading, and one number in each cell" : "");
        error_add_position(scanner->error, scanner->text, start);
        return false;
    }
    scanner->has_zero |= !*is_blank && number == 0;
    return number == 0 ||
           level_put_cell(scanner->level, scanner->layer, cell,
                          level_tile_id(scanner->level, int_grid_tile(number)), scanner->error);
}

static bool read_row(struct scanner *scanner)
{
    const int32_t row = scanner->rows++;
    int32_t cells = 0;
    bool is_blank = false;
    for (bool more = true; more; scanner->at += more) {
        /* One more column is allowed here, since it may turn out to be a trailing separator. */
        if ((uint64_t)MAX(MAX(cells, scanner->most_cells - 1), 1) * (uint64_t)scanner->rows >
            LIMIT_CELLS) {
            return error_at(scanner->error, (uint32_t)scanner->rows, 0,
                            "the rows pass the limit of %zu Mi cells", LIMIT_CELLS / MEBI);
        }
        if (!read_cell(scanner, (struct cell){cells, row}, &is_blank)) {
            return false;
        }
        if (is_blank) {
            scanner->first_blank_column = MIN(scanner->first_blank_column, cells);
        }
        cells++;
        more = *scanner->at == scanner->style.separator;
    }
    scanner->most_cells = MAX(scanner->most_cells, cells);
    scanner->most_before_last_blank = MAX(scanner->most_before_last_blank, cells - is_blank);
    if (cells < scanner->fewest_cells) {
        scanner->fewest_cells = cells;
        scanner->first_short_row = scanner->rows;
    }
    scanner->style.ends_last_line = *scanner->at != '\0';
    scanner->at += line_end_size(scanner->at);
    return true;
}

/*
 * Empty lines at the end of the file are no rows. Nor are lines of bare separators there, which
 * spreadsheets leave behind, unless the file never writes an empty cell as 0.
 */
static bool read_rows(struct scanner *scanner, const struct input *input)
{
    const char *end = scanner->text + input->bytes.size;
    while (end > scanner->at && strchr(" \r\n", end[-1])) {
        end--;
    }
    const char *end_of_numbers = end;
    while (end_of_numbers > scanner->at && strchr(" \"\r\n" CSV_SEPARATORS, end_of_numbers[-1])) {
        end_of_numbers--;
    }
    bool ok = true;
    while (ok && scanner->at < (scanner->has_zero ? end_of_numbers : end)) {
        ok = read_row(scanner) &&
             format_progress(input->options, (size_t)(scanner->at - scanner->text),
                             input->bytes.size, scanner->error);
    }
    return ok;
}

/* A last column that holds the file's only blanks is a separator after each row, not a column. */
static bool finish_level(struct scanner *scanner, struct report *report)
{
    struct csv_style *style = &scanner->style;
    const int32_t last = scanner->most_cells - 1;
    style->ends_rows_with_separator =
        last > 0 && scanner->most_before_last_blank == last && scanner->first_blank_column == last;
    style->leaves_empty_blank = !style->ends_rows_with_separator && !scanner->has_zero &&
                                scanner->first_blank_column <= last;
    const int32_t columns = scanner->most_cells - style->ends_rows_with_separator;
    if ((uint64_t)columns * (uint64_t)scanner->rows > LIMIT_CELLS) {
        return error_set(scanner->error, "the rows pass the limit of %zu Mi cells",
                         LIMIT_CELLS / MEBI);
    }
    if (scanner->fewest_cells < columns) {
        report_add(report, NOTE_WARNING,
                   "row %" PRId32 " is blank or short; such rows are filled up with 0 to %" PRId32
                   " cells",
                   scanner->first_short_row, columns);
    }
    if (scanner->rows == 0) {
        report_add(report, NOTE_WARNING, "this file has no rows, so it opens as an empty layer");
    }
    int_grid_set_size(scanner->level, scanner->layer, columns, scanner->rows);
    csv_style_store(style, &scanner->level->residue);
    if (!int_grid_is_numbered(scanner->level)) {
        residue_set(&scanner->level->residue, INT_GRID_STYLE, "position", value_int(0));
    }
    return true;
}

static bool read_into(struct level *level, struct input *input, struct error *error)
{
    const struct layer *layer = int_grid_layer(level, NULL, error);
    const enum encoding encoding = encoding_of(input->bytes.bytes, input->bytes.size);
    if (!layer || !encoding_decode(&input->bytes, error)) {
        return false;
    }
    struct scanner scanner = {
        .text = buffer_text(&input->bytes),
        .at = buffer_text(&input->bytes),
        .style = {.encoding = encoding, .ends_last_line = true},
        .level = level,
        .layer = level_edit_layer(level, layer->id),
        .error = error,
        .fewest_cells = INT32_MAX,
        .first_blank_column = INT32_MAX,
    };
    read_heading(&scanner);
    return read_rows(&scanner, input) && finish_level(&scanner, input->report);
}

struct level *csv_read(struct input *input, struct error *error)
{
    const char *name = input->options->game ? input->options->game : INT_GRID_GAME;
    struct game *game = game_load(name, NULL, input->report, error);
    struct level *level = game ? int_grid_new_level(game) : NULL;
    if (level && !read_into(level, input, error)) {
        level_free(level);
        return NULL;
    }
    return level;
}
