#include "format/ogmo/layout.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/project.h"
#include "format/ogmo/style.h"
#include "model/residue.h"

/* Levels from before Ogmo wrote a version give a container one line only if it fits in so many. */
enum { FITTED_COLUMNS = 80 };

/* A level's style stores its layout under these names. "fitted" is written spread, then folded. */
static const char *const names[] = {
    [JSON_COMPACT] = "compact",
    [JSON_ONE_LINE] = "spaced",
    [JSON_INDENTED] = "indented",
    [JSON_SPREAD] = "fitted",
};

static enum json_layout default_layout(const struct level *level)
{
    return lenient_flag(project_of(level->game), "compactExport") ? JSON_COMPACT : JSON_INDENTED;
}

/* Returns a line's last character, ignoring a trailing comma. The line must not be empty. */
static char last_character(const char *line, size_t length)
{
    return line[length > 1 && line[length - 1] == ',' ? length - 2 : length - 1];
}

static bool has_long_container(const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\r\n");
        if (utf8_length(text, length) > FITTED_COLUMNS &&
            strchr("]}", last_character(text, length))) {
            return true;
        }
        text += length + strspn(text + length, "\r\n");
    }
    return false;
}

void layout_record(struct level *level, const struct buffer *text, bool has_version)
{
    const char *start = buffer_text(text);
    const char *line_end = strchr(start, '\n');
    const char *colon = strchr(start, ':');
    enum json_layout layout = colon && colon[1] == ' ' ? JSON_ONE_LINE : JSON_COMPACT;
    if (line_end && strchr(line_end, '}')) {
        layout = has_version || has_long_container(start) ? JSON_INDENTED : JSON_SPREAD;
    }
    if (layout != default_layout(level)) {
        residue_set(&level->residue, OGMO_STYLE, "layout", value_text(names[layout]));
    }
    if (line_end && line_end > start && line_end[-1] == '\r') {
        residue_set(&level->residue, OGMO_STYLE, "crlf", value_bool(true));
    }
    if (line_end && start[text->size - 1] == '\n') {
        residue_set(&level->residue, OGMO_STYLE, "finalNewline", value_bool(true));
    }
}

enum json_layout layout_begin(const struct level *level)
{
    const char *name = lenient_text(ogmo_style(&level->residue), "layout", "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_equal(names[i], name)) {
            return (enum json_layout)i;
        }
    }
    return default_layout(level);
}

/*
 * Adds the line at `at`, joined with the rest of any container that it opens if that fits. Returns
 * the end of what it has used.
 */
static const char *add_fitted(const char *at, struct buffer *out)
{
    const size_t start = out->size;
    const size_t first_length = strcspn(at, "\n");
    buffer_add(out, at, first_length);
    const char *end = at + first_length;
    int depth = strchr("[{", last_character(at, first_length)) ? 1 : 0;
    while (depth > 0 && *end) {
        const char *line = end + strspn(end, "\n ");
        const size_t length = strcspn(line, "\n");
        buffer_add_text(out, end[-1] == ',' ? " " : "");
        buffer_add(out, line, length);
        if (utf8_length(out->bytes + start, out->size - start) > FITTED_COLUMNS) {
            buffer_truncate(out, start + first_length);
            return at + first_length;
        }
        depth +=
            (strchr("[{", last_character(line, length)) != NULL) - (*line == ']' || *line == '}');
        end = line + length;
    }
    return end;
}

void layout_finish(const struct level *level, struct buffer *text)
{
    const struct value *style = ogmo_style(&level->residue);
    const char *line_end = lenient_flag(style, "crlf") ? "\r\n" : "\n";
    const bool fitted = layout_begin(level) == JSON_SPREAD;
    if (fitted || *line_end == '\r') {
        struct buffer out = {0};
        for (const char *at = buffer_text(text); *at; at += *at == '\n') {
            if (fitted) {
                at = add_fitted(at, &out);
            } else {
                const size_t length = strcspn(at, "\n");
                buffer_add(&out, at, length);
                at += length;
            }
            buffer_add_text(&out, *at ? line_end : "");
        }
        buffer_clear(text);
        *text = out;
    }
    buffer_add_text(text, lenient_flag(style, "finalNewline") ? line_end : "");
}
