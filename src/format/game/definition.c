/* Values that only a .game file has. */
#include "format/game/definition.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

void definition_text(const struct data_entry *node, const char *key, char **out)
{
    const struct data_entry *pair = data_find(node, key);
    if (pair) {
        text_replace(out, pair->value);
    }
}

bool definition_glyph(const char *text, struct look *look, struct error *error)
{
    const size_t size = strlen(text);
    size_t length = 0;
    bool printable = true;
    for (const char *at = text; *at; length++) {
        printable = !utf8_is_control(utf8_next(&at, text + size)) && printable;
    }
    if (!printable || length < 1 || length > 2) {
        return error_set(error, "expected a glyph of one or two characters, not '%s'", text);
    }
    memcpy(look->glyph, text, size + 1);
    if (length == 1) {
        memcpy(look->glyph + size, text, size + 1);
    }
    return true;
}
