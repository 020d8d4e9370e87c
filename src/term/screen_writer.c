#include "term/screen_writer.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/utf8.h"

/* The usual length of a sequence that erases cells or moves past them. */
enum { SEQUENCE_BYTES = 4 };

enum { MOST_EXPANSIONS = 1 << 14 };

static const struct cell unknown_place = {-1, -1};

void screen_writer_init(struct screen_writer *writer, enum colour_depth depth)
{
    *writer = (struct screen_writer){.capabilities = terminfo_capabilities(depth)};
}

static void forget_expansions(struct screen_writer *writer)
{
    buffer_clear(&writer->expansions);
    table_clear(&writer->expansion_offsets);
}

void screen_writer_clear(struct screen_writer *writer)
{
    buffer_clear(&writer->bytes);
    forget_expansions(writer);
}

static bool has_capability(const struct screen_writer *writer, enum capability capability)
{
    return writer->capabilities.strings[capability] != NULL;
}

/* The parameters are from 0 to 0xFFFFFF. The result lasts until the next call. */
static const char *expand(struct screen_writer *writer, enum capability capability, int first,
                          int second)
{
    const uint64_t key = (uint64_t)capability << 48 | (uint64_t)first << 24 | (uint64_t)second;
    uint32_t offset = table_get(&writer->expansion_offsets, key);
    if (offset == 0) {
        if (writer->expansion_offsets.count == MOST_EXPANSIONS) {
            forget_expansions(writer);
        }
        /* This ends the sequence before, and keeps offsets above 0, as a table requires. */
        buffer_add_char(&writer->expansions, '\0');
        offset = (uint32_t)writer->expansions.size;
        terminfo_expand(writer->capabilities.strings[capability], first, second,
                        &writer->expansions);
        table_set(&writer->expansion_offsets, key, offset);
    }
    return writer->expansions.bytes + offset;
}

static void add_capability(struct screen_writer *writer, enum capability capability, int first,
                           int second)
{
    buffer_add_text(&writer->bytes, expand(writer, capability, first, second));
}

/*
 * Returns whether the text is one of ECMA-48's "select graphic rendition" sequences, and nothing
 * else.
 */
static bool is_rendition(const char *text)
{
    return text[0] == '\033' && text[1] == '[' &&
           strcmp(text + 2 + strspn(text + 2, "0123456789;:"), "m") == 0;
}

/* Neighbouring renditions are joined: "ESC [ 1 m" and "ESC [ 31 m" become "ESC [ 1 ; 31 m". */
static void add_style(struct screen_writer *writer, enum capability capability, int parameter)
{
    struct buffer *bytes = &writer->bytes;
    const char *sequence = expand(writer, capability, parameter, 0);
    const bool joinable = is_rendition(sequence);
    if (joinable && writer->style_end > 0 && writer->style_end == bytes->size) {
        bytes->bytes[bytes->size - 1] = ';';
        sequence += strlen("\033[");
    }
    buffer_add_text(bytes, sequence);
    writer->style_end = joinable ? bytes->size : 0;
}

static void reset_style(struct screen_writer *writer)
{
    add_style(writer, CAPABILITY_PLAIN, 0);
    if (has_capability(writer, CAPABILITY_DEFAULT_COLOURS)) {
        add_style(writer, CAPABILITY_DEFAULT_COLOURS, 0);
    }
    writer->style = (struct style){0};
}

static void set_style(struct screen_writer *writer, struct style style)
{
    const struct style *current = &writer->style;
    /* Terminfo can turn an emphasis or a colour off only by turning everything off. */
    if (current->emphasis & ~style.emphasis ||
        (style.foreground == COLOUR_NONE && current->foreground != COLOUR_NONE) ||
        (style.background == COLOUR_NONE && current->background != COLOUR_NONE)) {
        reset_style(writer);
    }
    const uint32_t added = style.emphasis & ~current->emphasis;
    if (added & EMPHASIS_BOLD) {
        add_style(writer, CAPABILITY_BOLD, 0);
    }
    if (added & EMPHASIS_REVERSE) {
        add_style(writer, CAPABILITY_REVERSE, 0);
    }
    if (added & EMPHASIS_UNDERLINE) {
        add_style(writer, CAPABILITY_UNDERLINE, 0);
    }
    if (style.foreground != current->foreground) {
        add_style(writer, CAPABILITY_FOREGROUND, (int)(style.foreground & 0xFFFFFF));
    }
    if (style.background != current->background) {
        add_style(writer, CAPABILITY_BACKGROUND, (int)(style.background & 0xFFFFFF));
    }
    writer->style = style;
}

colour screen_writer_reset(struct screen_writer *writer, struct cell size, colour background)
{
    reset_style(writer);
    if (writer->capabilities.erases_in_colour) {
        set_style(writer, (struct style){.background = background});
    }
    add_capability(writer, CAPABILITY_HIDE_CURSOR, 0, 0);
    add_capability(writer, CAPABILITY_SCROLL_REGION, 0, size.y - 1);
    add_capability(writer, CAPABILITY_CLEAR, 0, 0);
    writer->size = size;
    writer->cursor = unknown_place;
    writer->cursor_shown = false;
    return writer->style.background;
}

void screen_writer_move(struct screen_writer *writer, struct cell to)
{
    const struct cell from = writer->cursor;
    if (to.y == from.y && to.x == from.x) {
        return;
    }
    if (!writer->capabilities.moves_in_style && writer->style.emphasis != 0) {
        reset_style(writer);
    }
    if (to.y == from.y && to.x > from.x && has_capability(writer, CAPABILITY_RIGHT)) {
        add_capability(writer, CAPABILITY_RIGHT, to.x - from.x, 0);
    } else if (to.y == from.y && has_capability(writer, CAPABILITY_COLUMN)) {
        add_capability(writer, CAPABILITY_COLUMN, to.x, 0);
    } else {
        add_capability(writer, CAPABILITY_MOVE, to.y, to.x);
    }
    writer->cursor = to;
}

void screen_writer_show_cursor(struct screen_writer *writer, bool shown)
{
    if (shown != writer->cursor_shown) {
        add_capability(writer, shown ? CAPABILITY_SHOW_CURSOR : CAPABILITY_HIDE_CURSOR, 0, 0);
        writer->cursor_shown = shown;
    }
}

/* Adds a character that takes `width` columns, in the current style. */
static void put_character(struct screen_writer *writer, uint32_t character, uint32_t mark,
                          int32_t width)
{
    const bool ends_row = writer->cursor.x + width >= writer->size.x;
    if (ends_row && writer->cursor.y == writer->size.y - 1 && writer->capabilities.wraps_at_once) {
        return; /* It would scroll the screen. */
    }
    utf8_add(&writer->bytes, character);
    if (mark != 0) {
        utf8_add(&writer->bytes, mark);
    }
    writer->cursor.x += width;
    if (ends_row) {
        writer->cursor = unknown_place; /* Terminals differ in where they leave it. */
    }
}

static void draw_blanks(struct screen_writer *writer, colour background, int32_t count,
                        bool followed)
{
    const struct style kept = {writer->style.foreground, background,
                               writer->style.emphasis & EMPHASIS_BOLD};
    const bool resets = kept.emphasis != writer->style.emphasis ||
                        (background == COLOUR_NONE && writer->style.background != COLOUR_NONE);
    set_style(writer, resets ? (struct style){.background = background} : kept);

    const bool erasable = background == COLOUR_NONE || writer->capabilities.erases_in_colour;
    const bool ends_row = writer->cursor.x + count == writer->size.x;
    /* Erasing leaves the cursor where it is, so drawing what follows takes a move as well. */
    const int32_t erase_bytes = followed ? 2 * SEQUENCE_BYTES : SEQUENCE_BYTES;
    if (erasable && ends_row && count >= SEQUENCE_BYTES &&
        has_capability(writer, CAPABILITY_ERASE_TO_END)) {
        add_capability(writer, CAPABILITY_ERASE_TO_END, 0, 0);
    } else if (erasable && count > erase_bytes && has_capability(writer, CAPABILITY_ERASE)) {
        add_capability(writer, CAPABILITY_ERASE, count, 0);
    } else {
        for (int32_t i = 0; i < count; i++) {
            put_character(writer, ' ', 0, 1);
        }
    }
}

static void draw_character(struct screen_writer *writer, const struct canvas_cell *cell)
{
    const int width = canvas_known_width(cell->character);
    set_style(writer, cell->style);
    /* A character whose width the locale does not know could put the rest of the row out of line.
     */
    put_character(writer, width > 0 ? cell->character : '?', cell->mark, MAX(width, 1));
}

void screen_writer_draw(struct screen_writer *writer, struct cell at,
                        const struct canvas_cell *cells, int32_t count, bool followed)
{
    for (int32_t i = 0, blanks; i < count; i += MAX(blanks, 1)) {
        blanks = 0;
        while (i + blanks < count && screen_writer_is_blank(&cells[i + blanks])) {
            blanks++;
        }
        if (cells[i].character == 0) {
            continue;
        }
        screen_writer_move(writer, (struct cell){at.x + i, at.y});
        if (blanks > 0) {
            draw_blanks(writer, cells[i].style.background, blanks, followed || i + blanks < count);
        } else {
            draw_character(writer, &cells[i]);
        }
    }
}

bool screen_writer_scroll(struct screen_writer *writer, struct scrolling scrolling)
{
    const enum capability step = scrolling.up > 0 ? CAPABILITY_SCROLL_UP : CAPABILITY_SCROLL_DOWN;
    if (!has_capability(writer, CAPABILITY_SCROLL_REGION) || !has_capability(writer, step)) {
        return false;
    }
    add_capability(writer, CAPABILITY_SCROLL_REGION, scrolling.top, scrolling.bottom);
    writer->cursor = unknown_place;
    screen_writer_move(writer,
                       (struct cell){0, scrolling.up > 0 ? scrolling.bottom : scrolling.top});
    for (int32_t i = 0; i < abs(scrolling.up); i++) {
        add_capability(writer, step, 0, 0);
    }
    add_capability(writer, CAPABILITY_SCROLL_REGION, 0, writer->size.y - 1);
    writer->cursor = unknown_place;
    return true;
}

void screen_writer_erase_last_row(struct screen_writer *writer)
{
    reset_style(writer);
    writer->cursor = unknown_place;
    screen_writer_move(writer, (struct cell){0, MAX(writer->size.y - 1, 0)});
    add_capability(writer, CAPABILITY_ERASE_TO_END, 0, 0);
}

void screen_writer_flush(struct screen_writer *writer)
{
    file_write_all(STDOUT_FILENO, buffer_text(&writer->bytes), writer->bytes.size);
    buffer_truncate(&writer->bytes, 0);
    writer->style_end = 0;
}
