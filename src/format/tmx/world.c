#include "format/tmx/world.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "syntax/json/json_tree.h"

/* Compiling a pattern copies whatever it repeats a number of times. */
enum { MOST_PATTERNS = 256, LONGEST_PATTERN = 256, MOST_REPEATS = 256, DECIMAL = 10 };

struct world {
    struct buffer text;
    char *folder;
    struct value found; /* its keys are the paths so far */
    struct error *error;
};

static bool place_error(const struct world *world, const struct json *node)
{
    const char *text = buffer_text(&world->text);
    error_add_position(world->error, text, text + json_span(node).start);
    return false;
}

/* NULL, with an error, unless the entry has that key with a string that is not empty. */
static const char *required_text(const struct world *world, const struct json *entry,
                                 const char *key)
{
    const char *text = json_text(json_get(entry, key), NULL);
    if (text && *text) {
        return text;
    }
    error_set(world->error, "expected an object with the key %s", key);
    place_error(world, entry);
    return NULL;
}

static void add_map(struct world *world, const char *name)
{
    char *path = path_resolve(world->folder, name);
    map_set(&world->found, path, value_bool(true));
    free(path);
}

static bool is_small_pattern(const char *pattern)
{
    double repeats = 1;
    for (const char *at = pattern; (at = strchr(at, '{')); at++) {
        char *end;
        const unsigned long least = strtoul(at + 1, &end, DECIMAL);
        const unsigned long most = *end == ',' ? strtoul(end + 1, NULL, DECIMAL) : 0;
        repeats *= (double)(most > least ? most : least) + 1;
    }
    return strlen(pattern) <= LONGEST_PATTERN && repeats <= MOST_REPEATS;
}

/* Tiled's patterns are Perl's. This gives the POSIX form of what file names need of them. */
static bool translate_pattern(const char *at, struct buffer *out)
{
    for (bool in_brackets = false; *at; at++) {
        if (*at == '\\' && (at[1] == 'd' || at[1] == 'w')) {
            buffer_printf(out, in_brackets ? "%s" : "[%s]", *++at == 'd' ? "0-9" : "A-Za-z0-9_");
        } else if (*at == '\\' && (!at[1] || isalnum((unsigned char)at[1]))) {
            return false;
        } else if (*at == '\\') {
            at++;
            buffer_printf(out, in_brackets ? "[.%c.]" : *at == '^' ? "\\%c" : "[%c]", *at);
        } else {
            buffer_add_char(out, *at);
            in_brackets = *at == '[' || (in_brackets && *at != ']');
            at += text_starts_with(at, "(?:") ? 2 : 0;
        }
    }
    return true;
}

static bool add_matches(struct world *world, const struct json *entry, const struct texts *names)
{
    const char *pattern = required_text(world, entry, "regexp");
    if (!pattern) {
        return false;
    }
    struct buffer posix = {0};
    regex_t compiled;
    const bool ok = is_small_pattern(pattern) && translate_pattern(pattern, &posix) &&
                    regcomp(&compiled, buffer_text(&posix), REG_EXTENDED | REG_NOSUB) == 0;
    buffer_clear(&posix);
    if (!ok) {
        error_set(world->error, "the pattern '%s' is invalid, or beyond what wowed reads", pattern);
        return place_error(world, json_get(entry, "regexp"));
    }
    for (size_t i = 0; i < names->count; i++) {
        if (regexec(&compiled, names->items[i], 0, NULL, 0) == 0) {
            add_map(world, names->items[i]);
        }
    }
    regfree(&compiled);
    return true;
}

static bool find_maps(struct world *world, const struct json *root)
{
    const struct json *maps = json_get(root, "maps");
    const struct json *patterns = json_get(root, "patterns");
    if (!json_is_list(maps) && !json_is_list(patterns)) {
        return error_at(world->error, 1, 1, "expected a world, with a list of maps or patterns");
    }
    if (json_count(patterns) > MOST_PATTERNS) {
        error_set(world->error, "more than the limit of %d patterns", MOST_PATTERNS);
        return place_error(world, patterns);
    }
    for (const struct json *map = json_first(maps); map; map = json_after(map)) {
        const char *name = required_text(world, map, "fileName");
        if (!name) {
            return false;
        }
        add_map(world, name);
    }
    struct texts names = {0};
    bool ok = !json_first(patterns) || file_list(world->folder, &names, world->error);
    for (const struct json *entry = json_first(patterns); ok && entry; entry = json_after(entry)) {
        ok = add_matches(world, entry, &names);
    }
    texts_clear(&names);
    return ok;
}

bool world_list_maps(const char *path, struct texts *paths, struct error *error)
{
    struct world world = {.folder = file_real_folder(path), .error = error};
    struct json *root = file_read_at_most(path, LIMIT_JSON_BYTES, &world.text, error)
                            ? json_parse(&world.text, error)
                            : NULL;
    const bool ok = root && find_maps(&world, root);
    for (size_t i = 0; ok && i < world.found.count; i++) {
        texts_add(paths, world.found.members[i].key);
    }
    free(root);
    free(world.folder);
    buffer_clear(&world.text);
    value_clear(&world.found);
    return ok;
}
