#include "editor/line_edit.h"

#include <string.h>
#include <wchar.h>

#include "base/utf8.h"

enum { LONGEST_LINE = 64 * 1024 };

void line_edit_set(struct line_edit *line, const char *text)
{
    buffer_truncate(&line->text, 0);
    line->caret = 0;
    line_edit_insert(line, text);
}

static void insert_character(struct line_edit *line, uint32_t character)
{
    struct buffer bytes = {0};
    utf8_add(&bytes, character);
    if (line->text.size < LONGEST_LINE) {
        buffer_splice(&line->text, line->caret, 0, bytes.bytes, bytes.size);
        line->caret += bytes.size;
    }
    buffer_clear(&bytes);
}

void line_edit_insert(struct line_edit *line, const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        const uint32_t character = utf8_next(&text, end);
        if (character == '\n' || character == '\r' || character == '\t') {
            const bool more = text[strspn(text, "\r\n")] != '\0';
            if (more && *text != '\n') {
                insert_character(line, ' ');
            }
        } else if (!utf8_is_control(character)) {
            insert_character(line, character);
        }
    }
}

/* A combining mark is stepped over and deleted together with its base character. */
static bool is_mark_at(const struct line_edit *line, size_t at)
{
    const char *text = buffer_text(&line->text) + at;
    return at < line->text.size && wcwidth((wchar_t)utf8_next(&text, text + strlen(text))) == 0;
}

static size_t character_before(const struct line_edit *line, size_t at)
{
    const char *text = buffer_text(&line->text);
    do {
        at = at > 0 ? (size_t)(utf8_previous(text, text + at) - text) : 0;
    } while (at > 0 && is_mark_at(line, at));
    return at;
}

static size_t character_after(const struct line_edit *line, size_t at)
{
    const char *text = buffer_text(&line->text);
    while (at < line->text.size) {
        const char *next = text + at;
        utf8_next(&next, text + line->text.size);
        at = (size_t)(next - text);
        if (!is_mark_at(line, at)) {
            break;
        }
    }
    return at;
}

static size_t word_before(const struct line_edit *line)
{
    const char *text = buffer_text(&line->text);
    size_t at = line->caret;
    while (at > 0 && strchr(" /=", text[at - 1])) {
        at--;
    }
    while (at > 0 && !strchr(" /=", text[at - 1])) {
        at--;
    }
    return at;
}

static size_t word_after(const struct line_edit *line)
{
    const char *text = buffer_text(&line->text);
    const size_t start = line->caret + strspn(text + line->caret, " /=");
    return start + strcspn(text + start, " /=");
}

static void remove_between(struct line_edit *line, size_t start, size_t end)
{
    buffer_splice(&line->text, start, end - start, NULL, 0);
    line->caret = start;
}

bool line_edit_press(struct line_edit *line, press key)
{
    switch (key) {
    case PRESS_LEFT:
    case PRESS_CONTROL | 'b':
        line->caret = character_before(line, line->caret);
        return true;
    case PRESS_RIGHT:
    case PRESS_CONTROL | 'f':
        line->caret = character_after(line, line->caret);
        return true;
    case PRESS_CONTROL | PRESS_LEFT:
        line->caret = word_before(line);
        return true;
    case PRESS_CONTROL | PRESS_RIGHT:
        line->caret = word_after(line);
        return true;
    case PRESS_HOME:
    case PRESS_CONTROL | 'a':
        line->caret = 0;
        return true;
    case PRESS_END:
    case PRESS_CONTROL | 'e':
        line->caret = line->text.size;
        return true;
    case PRESS_BACKSPACE:
        remove_between(line, character_before(line, line->caret), line->caret);
        return true;
    case PRESS_DELETE:
    case PRESS_CONTROL | 'd':
        remove_between(line, line->caret, character_after(line, line->caret));
        return true;
    case PRESS_CONTROL | 'w':
        remove_between(line, word_before(line), line->caret);
        return true;
    case PRESS_CONTROL | 'u':
        remove_between(line, 0, line->caret);
        return true;
    case PRESS_CONTROL | 'k':
        remove_between(line, line->caret, line->text.size);
        return true;
    default:
        if (press_is_text(key)) {
            insert_character(line, key);
        }
        return press_is_text(key);
    }
}
