#include "input/event.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/suggest.h"
#include "base/text.h"
#include "base/utf8.h"

enum { FUNCTION_KEYS = 12, MODIFIERS = PRESS_CONTROL | PRESS_META | PRESS_SHIFT };

static const struct {
    const char *name;
    press key;
} names[] = {
    {"Space", ' '},
    {"Enter", PRESS_ENTER},
    {"Esc", PRESS_ESCAPE},
    {"Tab", PRESS_TAB},
    {"Backspace", PRESS_BACKSPACE},
    {"Delete", PRESS_DELETE},
    {"Insert", PRESS_INSERT},
    {"Up", PRESS_UP},
    {"Down", PRESS_DOWN},
    {"Left", PRESS_LEFT},
    {"Right", PRESS_RIGHT},
    {"Home", PRESS_HOME},
    {"End", PRESS_END},
    {"PageUp", PRESS_PAGE_UP},
    {"PageDown", PRESS_PAGE_DOWN},
};

static const struct {
    const char *prefix;
    press modifier;
} prefixes[] = {{"C-", PRESS_CONTROL}, {"M-", PRESS_META}, {"S-", PRESS_SHIFT}};

static bool parse_unmodified(const char *name, press *out, struct error *error)
{
    const char *after = name;
    if (*name != '\0' && press_is_text(*out = utf8_next(&after, name + strlen(name))) && !*after) {
        return true;
    }
    int64_t number;
    after = name + (*name != '\0');
    if ((*name | 0x20) == 'f' && number_scan_int(&after, &number) && *after == '\0' &&
        number >= 1 && number <= FUNCTION_KEYS) {
        *out = PRESS_F1 + (press)number - 1;
        return true;
    }
    struct suggestion nearest = suggestion_for(name);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_equal_nocase(names[i].name, name)) {
            *out = names[i].key;
            return true;
        }
        suggestion_offer(&nearest, names[i].name);
    }
    return error_set(error, "no key is named '%s'%s", name, nearest.hint);
}

bool press_parse(const char *name, press *out, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (!text_starts_with(name, prefixes[i].prefix) || name[2] == '\0') {
            continue;
        }
        if (strlen(name) > 32 || !press_parse(name + 2, out, error)) {
            return error_set(error, "no key is named '%s'", name);
        }
        /* A terminal sends the same for Ctrl with either case of a letter. */
        const bool capital = *out >= 'A' && *out <= 'Z' && prefixes[i].modifier == PRESS_CONTROL;
        *out |= prefixes[i].modifier | (capital ? 0x20 : 0);
        return true;
    }
    return parse_unmodified(name, out, error);
}

void press_write(press key, struct buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        buffer_add_text(out, key & prefixes[i].modifier ? prefixes[i].prefix : "");
    }
    key &= ~(press)MODIFIERS;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].key == key) {
            buffer_add_text(out, names[i].name);
            return;
        }
    }
    if (key >= PRESS_F1) {
        buffer_printf(out, "F%u", (unsigned)(key - PRESS_F1 + 1));
    } else {
        utf8_add(out, key);
    }
}

bool press_is_text(press key)
{
    return key < PRESS_ENTER && !utf8_is_control(key);
}
