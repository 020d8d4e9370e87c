/* Finds the keys of a JSON file without parsing it, so that a large or damaged one is told too. */
#include <string.h>

#include "base/encoding.h"
#include "base/memory.h"
#include "syntax/json/json.h"

/* Past the closing quote of the string whose content starts at `at`, or at the end of the text. */
static const char *skip_string(const char *at)
{
    while (*(at += strcspn(at, "\"\\")) == '\\') {
        at += at[1] ? 2 : 1;
    }
    return at + (*at == '"');
}

static struct value keys_of_root(const char *at)
{
    struct value keys = value_map();
    ptrdiff_t depth = 0;
    while (*(at += strcspn(at, "\"{}"))) {
        const char *start = at++;
        if (*start != '"') {
            depth += *start == '{' ? 1 : -1;
            continue;
        }
        at = skip_string(at);
        if (depth == 1 && at[strspn(at, " \t\r\n")] == ':') {
            char *key = memory_copy(start + 1, (size_t)(at - start) - 2);
            map_set(&keys, key, value_bool(true));
            free(key);
        }
    }
    return keys;
}

struct value json_probe_keys(const char *bytes, size_t size)
{
    if (!encoding_is_utf16(encoding_of(bytes, size))) {
        return keys_of_root(bytes);
    }
    struct buffer text = {0};
    struct error ignored; /* reading the file will report it */
    buffer_add(&text, bytes, size);
    encoding_decode(&text, &ignored);
    const struct value keys = keys_of_root(buffer_text(&text));
    buffer_clear(&text);
    return keys;
}
