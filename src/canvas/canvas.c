#include "canvas/canvas.h"

#include <string.h>
#include <wchar.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "canvas/palette.h"

enum { ELLIPSIS = 0x2026 };

void canvas_reset(struct canvas *canvas, int32_t width, int32_t height, struct display display)
{
    const size_t count = (size_t)width * (size_t)height;
    struct canvas_cell *cells = memory_resize(canvas->cells, count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        cells[i] = (struct canvas_cell){.character = ' '};
    }
    *canvas = (struct canvas){.width = width, .height = height, .display = display, .cells = cells};
}

void canvas_clear(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

struct area canvas_area(const struct canvas *canvas)
{
    return (struct area){0, 0, canvas->width - 1, canvas->height - 1};
}

struct canvas_cell *canvas_at(const struct canvas *canvas, struct cell at)
{
    if (at.x < 0 || at.y < 0 || at.x >= canvas->width || at.y >= canvas->height) {
        return NULL;
    }
    return &canvas->cells[(size_t)at.y * (size_t)canvas->width + (size_t)at.x];
}

/* Pairs of a character that wowed draws and its ASCII substitute. */
static uint32_t ascii_for(uint32_t character)
{
    static const char likenesses[] =
        "█#▀\"▄_▌[▐]░:▒%▓#·.•*●*○o▸>‹<›>…~│|─-┌+┐+└+┘+°o§$╞|╡|×x←<→>↑^↓v";
    const char *end = likenesses + sizeof likenesses - 1;
    for (const char *at = likenesses; at < end; at++) {
        if (utf8_next(&at, end) == character) {
            return (uint32_t)*at;
        }
    }
    return '?';
}

int canvas_known_width(uint32_t character)
{
    enum { FIRST_COMBINING_MARK = 0x300 };
    if (character < FIRST_COMBINING_MARK && !utf8_is_control(character)) {
        return 1;
    }
    const int width = wcwidth((wchar_t)character);
    const bool is_own_glyph = width < 0 && ascii_for(character) != '?';
    return is_own_glyph ? 1 : width;
}

/* Makes the character one that the display can show, and returns its columns. */
static int32_t make_displayable(const struct canvas *canvas, uint32_t *character)
{
    if (*character >= ' ' && *character <= '~') {
        return 1;
    }
    if (utf8_is_control(*character) || !canvas->display.unicode) {
        *character = ascii_for(*character);
        return 1;
    }
    const int width = canvas_known_width(*character);
    return width < 0 ? 1 : width;
}

/* Sets the cells of row `y` from `left` to `right`, which all lie within the canvas. */
static void set_cells(struct canvas *canvas, int32_t y, int32_t left, int32_t right,
                      uint32_t character, struct style style)
{
    struct canvas_cell *row = &canvas->cells[(size_t)y * (size_t)canvas->width];
    if (row[left].character == 0 && left > 0) {
        row[left - 1].character = ' ';
    }
    if (right + 1 < canvas->width && row[right + 1].character == 0) {
        row[right + 1].character = ' ';
    }
    const bool keeps_background = style.background == COLOUR_NONE;
    for (int32_t x = left; x <= right; x++) {
        if (keeps_background) {
            style.background = row[x].style.background;
        }
        row[x] = (struct canvas_cell){.character = character, .style = style};
    }
}

static void set_cell(struct canvas *canvas, struct cell at, uint32_t character, struct style style)
{
    if (canvas_at(canvas, at)) {
        set_cells(canvas, at.y, at.x, at.x, character, style);
    }
}

/* Draws a displayable character of one column or two. */
static void put_sized(struct canvas *canvas, struct cell at, uint32_t character, int32_t width,
                      struct style style)
{
    const struct cell second = {at.x + 1, at.y};
    if (width == 2) {
        set_cell(canvas, second, ' ', style);
    }
    const bool whole = width == 1 || (canvas_at(canvas, at) && canvas_at(canvas, second));
    set_cell(canvas, at, whole ? character : ' ', style);
    if (width == 2 && whole) {
        canvas_at(canvas, second)->character = 0;
    }
}

void canvas_put(struct canvas *canvas, struct cell at, uint32_t character, struct style style)
{
    const bool narrow = make_displayable(canvas, &character) == 1;
    set_cell(canvas, at, narrow ? character : '?', style);
}

void canvas_fill_with(struct canvas *canvas, struct area area, uint32_t character,
                      struct style style)
{
    const bool narrow = make_displayable(canvas, &character) == 1;
    area = area_intersection(area, canvas_area(canvas));
    for (int32_t y = area.top; area.left <= area.right && y <= area.bottom; y++) {
        set_cells(canvas, y, area.left, area.right, narrow ? character : '?', style);
    }
}

void canvas_fill(struct canvas *canvas, struct area area, struct style style)
{
    canvas_fill_with(canvas, area, ' ', style);
}

int32_t canvas_text_width(const struct canvas *canvas, const char *text, size_t size)
{
    int32_t width = 0;
    for (const char *end = text + size; text < end;) {
        uint32_t character = utf8_next(&text, end);
        width += make_displayable(canvas, &character);
    }
    return width;
}

int32_t canvas_text(struct canvas *canvas, struct cell at, int32_t room, const char *text,
                    struct style style)
{
    const char *end = text + strlen(text);
    const bool cut = canvas_text_width(canvas, text, (size_t)(end - text)) > room;
    struct canvas_cell *last = NULL;
    int32_t used = 0;
    while (text < end) {
        uint32_t character = utf8_next(&text, end);
        const int32_t width = make_displayable(canvas, &character);
        const struct cell place = {at.x + used, at.y};
        if (used + width > room - cut) {
            break;
        }
        if (width > 0) {
            put_sized(canvas, place, character, width, style);
            last = canvas_at(canvas, place);
            used += width;
        } else if (last) {
            last->mark = character;
        }
    }
    if (cut && room > 0) {
        canvas_put(canvas, (struct cell){at.x + used++, at.y}, ELLIPSIS, style);
    }
    return used;
}

/* `base` is 30 for foreground and 40 for background. */
static void write_colour(colour shade, int base, enum colour_depth depth, struct buffer *out)
{
    if (shade == COLOUR_NONE) {
        return;
    }
    if (depth == DEPTH_8) {
        buffer_printf(out, ";%d", base + palette_nearest_8(shade));
    } else if (depth == DEPTH_256) {
        buffer_printf(out, ";%d;5;%d", base + 8, palette_nearest_256(shade));
    } else {
        buffer_printf(out, ";%d;2;%d;%d;%d", base + 8, colour_red(shade), colour_green(shade),
                      colour_blue(shade));
    }
}

static void write_style(struct style style, enum colour_depth depth, struct buffer *out)
{
    buffer_add_text(out, "\033[0");
    buffer_add_text(out, style.emphasis & EMPHASIS_BOLD ? ";1" : "");
    buffer_add_text(out, style.emphasis & EMPHASIS_UNDERLINE ? ";4" : "");
    buffer_add_text(out, style.emphasis & EMPHASIS_REVERSE ? ";7" : "");
    write_colour(style.foreground, 30, depth, out);
    write_colour(style.background, 40, depth, out);
    buffer_add_char(out, 'm');
}

static void write_row(const struct canvas *canvas, int32_t y, struct buffer *out)
{
    const struct canvas_cell *cells = canvas_at(canvas, (struct cell){0, y});
    const bool styled = canvas->display.depth != DEPTH_NONE;
    int32_t width = canvas->width;
    while (width > 0 && cells[width - 1].character == ' ' &&
           (!styled || cells[width - 1].style.background == COLOUR_NONE)) {
        width--;
    }
    struct style current = {0};
    for (int32_t x = 0; x < width; x++) {
        if (styled && memcmp(&current, &cells[x].style, sizeof current) != 0) {
            current = cells[x].style;
            write_style(current, canvas->display.depth, out);
        }
        if (cells[x].character != 0) {
            utf8_add(out, cells[x].character);
        }
        if (cells[x].mark != 0) {
            utf8_add(out, cells[x].mark);
        }
    }
    buffer_add_text(out, styled ? "\033[0m\n" : "\n");
}

void canvas_write(const struct canvas *canvas, struct buffer *out)
{
    for (int32_t y = 0; y < canvas->height; y++) {
        write_row(canvas, y, out);
    }
}
