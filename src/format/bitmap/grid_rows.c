#include "format/bitmap/grid_rows.h"

#include <math.h>
#include <string.h>

#include "base/ascii.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"

enum {
    COMMON_NUMBERS = 256,
    BATCH = 4096,            /* cells that are moved at once */
    LONGEST_NUMBER = 20 + 1, /* in bytes, with its comma */
};

/* Up to here a double holds every whole number. */
#define LARGEST_EXACT_REAL 9007199254740992.0

struct scanner {
    const char *text;
    const char *at;
    const struct input *input;
    struct level *level;
    struct layer *layer;
    tile_id common[COMMON_NUMBERS]; /* the tile id for each small number that has been met */
    struct error *error;
};

/* Gives the error the place where the scanner stands. */
static bool add_position(const struct scanner *scanner)
{
    error_add_position(scanner->error, scanner->text, scanner->at);
    return false;
}

static bool fail(const struct scanner *scanner, const char *expected)
{
    error_set(scanner->error, "expected %s%s", expected,
              *scanner->at ? "" : ", but the file ends here");
    return add_position(scanner);
}

static void skip_space(struct scanner *scanner)
{
    while (*scanner->at == ' ' || *scanner->at == '\n' || *scanner->at == '\r' ||
           *scanner->at == '\t') {
        scanner->at++;
    }
}

static bool accept(struct scanner *scanner, char mark)
{
    skip_space(scanner);
    if (*scanner->at != mark) {
        return false;
    }
    scanner->at++;
    return true;
}

static bool read_number(struct scanner *scanner, int64_t *out)
{
    skip_space(scanner);
    const char *at = scanner->at;
    if (ascii_is_digit(at[0]) && at[1] == ',') {
        *out = *scanner->at++ - '0';
        return true;
    }
    if (number_scan_int(&at, out) && *at != '.' && *at != 'e' && *at != 'E') {
        scanner->at = at;
        return true;
    }
    /* Numeric libraries write whole numbers as 5.0. */
    double real;
    at = scanner->at;
    if (!number_scan_real(&at, &real) || real != floor(real)) {
        return fail(scanner, "a whole number");
    }
    if (fabs(real) >= LARGEST_EXACT_REAL) {
        return fail(scanner, "a whole number of at most 64 bits, in plain digits");
    }
    *out = (int64_t)real;
    scanner->at = at;
    return true;
}

static tile_id id_of(struct scanner *scanner, int64_t number)
{
    if (number < 0 || number >= COMMON_NUMBERS) {
        return level_tile_id(scanner->level, int_grid_tile(number));
    }
    if (number != 0 && scanner->common[number] == TILE_EMPTY) {
        scanner->common[number] = level_tile_id(scanner->level, int_grid_tile(number));
    }
    return scanner->common[number];
}

/* `end` starts as the row's first cell, and is left just past its last. */
static bool read_row(struct scanner *scanner, struct cell *end)
{
    if (!accept(scanner, '[')) {
        return fail(scanner, "a row of whole numbers, as [5,0,5]");
    }
    for (bool more = !accept(scanner, ']'); more;) {
        tile_id ids[BATCH];
        size_t count = 0;
        while (more && count < BATCH) {
            int64_t number;
            if (!read_number(scanner, &number)) {
                return false;
            }
            ids[count++] = id_of(scanner, number);
            more = accept(scanner, ',');
        }
        if (!more && !accept(scanner, ']')) {
            return fail(scanner, "',' or ']'");
        }
        if (!level_put_row(scanner->level, scanner->layer, *end, count, ids, scanner->error)) {
            return add_position(scanner);
        }
        end->x += (int32_t)count;
    }
    return true;
}

static bool read_rows(struct scanner *scanner, size_t text_size)
{
    if (!accept(scanner, '[')) {
        return fail(scanner, "a list of rows, as [[5,0],[0,5]], in \"" GRID_ROWS_KEY "\"");
    }
    int32_t rows = 0;
    int32_t longest = 0;
    int32_t shortest = INT32_MAX;
    for (bool more = !accept(scanner, ']'); more;) {
        struct cell end = {0, rows++};
        if (!read_row(scanner, &end) ||
            !format_progress(scanner->input->options, (size_t)(scanner->at - scanner->text),
                             text_size, scanner->error)) {
            return false;
        }
        longest = MAX(longest, end.x);
        shortest = MIN(shortest, end.x);
        if ((uint64_t)longest * (uint64_t)rows > LIMIT_CELLS) {
            error_set(scanner->error, "more than the limit of %zu Mi cells", LIMIT_CELLS / MEBI);
            return add_position(scanner);
        }
        more = accept(scanner, ',');
        if (!more && !accept(scanner, ']')) {
            return fail(scanner, "',' or ']'");
        }
    }
    if (shortest < longest) {
        report_add(scanner->input->report, NOTE_WARNING,
                   "rows have from %d to %d numbers; the short ones are filled up with 0",
                   (int)shortest, (int)longest);
    }
    int_grid_set_size(scanner->level, scanner->layer, longest, rows);
    return true;
}

/* Steps past the colon after the outermost object's next key for rows. False if there is none. */
static bool find_rows(struct scanner *scanner, int64_t depth)
{
    struct buffer key = {0};
    struct error ignored; /* the JSON parser will say it better */
    bool found = false;
    while (!found && *(scanner->at += strcspn(scanner->at, "\"{}[]"))) {
        if (*scanner->at != '"') {
            depth += *scanner->at == '{' || *scanner->at == '[' ? 1 : -1;
            scanner->at++;
            continue;
        }
        buffer_truncate(&key, 0);
        if (!text_read_quoted(&scanner->at, &key, &ignored)) {
            break;
        }
        found = depth == 1 && text_equal(buffer_text(&key), GRID_ROWS_KEY) && accept(scanner, ':');
    }
    buffer_clear(&key);
    return found;
}

/* Adds a 0 that takes up the same lines as the text, and ends on the same column. */
static void add_placeholder(const char *start, const char *end, struct buffer *out)
{
    buffer_add_char(out, '0');
    const char *line = start + 1;
    for (const char *at; (at = memchr(line, '\n', (size_t)(end - line))); line = at + 1) {
        buffer_add_char(out, '\n');
    }
    buffer_add_repeated(out, ' ', (size_t)(end - line));
}

bool grid_rows_read(const char *text, const struct input *input, struct level *level,
                    struct layer *layer, struct buffer *rest, struct error *error)
{
    struct scanner scanner = {text, text, input, level, layer, .error = error};
    if (!find_rows(&scanner, 0)) {
        buffer_add_text(rest, text);
        return true;
    }
    skip_space(&scanner);
    const char *start = scanner.at;
    if (!read_rows(&scanner, strlen(text))) {
        return false;
    }
    buffer_add(rest, text, (size_t)(start - text));
    add_placeholder(start, scanner.at, rest);
    buffer_add_text(rest, scanner.at);
    return !find_rows(&scanner, 1) || fail(&scanner, "\"" GRID_ROWS_KEY "\" only once");
}

/* A number and its comma. */
struct spelling {
    char text[LONGEST_NUMBER];
    uint8_t size;
};

static struct spelling *spell_tiles(const struct level *level)
{
    struct spelling *spellings = memory_new(level->tiles.count + 1, sizeof *spellings);
    struct buffer text = {0};
    for (tile_id id = 0; id <= level->tiles.count; id++) {
        buffer_truncate(&text, 0);
        number_add_int(&text, id == TILE_EMPTY ? 0 : int_grid_number(level_tile(level, id)));
        buffer_add_char(&text, ',');
        memcpy(spellings[id].text, text.bytes, text.size);
        spellings[id].size = (uint8_t)text.size;
    }
    buffer_clear(&text);
    return spellings;
}

static void write_row(const struct int_grid *numbers, int32_t y, const struct spelling *spellings,
                      struct buffer *out)
{
    buffer_add_text(out, "        [");
    for (int32_t x = numbers->area.left; x <= numbers->area.right; x += BATCH) {
        tile_id ids[BATCH];
        const size_t count = (size_t)MIN(BATCH, numbers->area.right - x + 1);
        grid_get_row(&numbers->layer->grid, (struct cell){x, y}, count, ids);
        char *at = buffer_extend(out, count * LONGEST_NUMBER);
        for (size_t i = 0; i < count; i++) {
            memcpy(at, spellings[ids[i]].text, LONGEST_NUMBER);
            at += spellings[ids[i]].size;
        }
        buffer_truncate(out, (size_t)(at - out->bytes));
    }
    out->bytes[out->size - 1] = ']';
    buffer_add_text(out, y < numbers->area.bottom ? ",\n" : "\n");
}

bool grid_rows_write(const struct level *level, const struct int_grid *numbers,
                     struct output *output, struct error *error)
{
    struct spelling *spellings = spell_tiles(level);
    const int32_t rows = area_height(numbers->area);
    bool ok = true;
    buffer_add_text(&output->bytes, "[\n");
    /* Past the limit the caller will refuse the file, so there is no point in going on. */
    for (int32_t row = 0; ok && row < rows && output->bytes.size <= LIMIT_JSON_BYTES; row++) {
        write_row(numbers, numbers->area.top + row, spellings, &output->bytes);
        ok = format_progress(output->options, (size_t)row, (size_t)rows, error);
    }
    buffer_add_text(&output->bytes, "    ]");
    free(spellings);
    return ok;
}
