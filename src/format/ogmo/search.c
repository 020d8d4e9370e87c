#include "format/ogmo/search.h"

#include <string.h>
#include <sys/stat.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/ogmo.h"
#include "format/ogmo/project.h"
#include "syntax/json/json.h"

/* How many folders may lie between a project and a level. New projects allow five. */
enum { MOST_DEPTH = 12, DEFAULT_DEPTH = 5 };

static bool has_ogmo_keys(const char *text)
{
    static const char *const keys[] = {"\"_eid\"", "\"gridCellWidth\"", "\"offsetX\"",
                                       "\"levelPaths\"", "\"exportID\""};
    if (text[strspn(text, " \t\r\n")] != '{') {
        return false;
    }
    const bool has_layers = strstr(text, "\"layers\"") != NULL;
    for (size_t i = 0; has_layers && i < COUNT_OF(keys); i++) {
        if (strstr(text, keys[i])) {
            return true;
        }
    }
    return strstr(text, "\"ogmoVersion\"") != NULL;
}

bool search_looks_like_ogmo(const struct buffer *bytes)
{
    if (encoding_of(bytes->bytes, bytes->size) == ENCODING_UTF8) {
        return has_ogmo_keys(buffer_text(bytes));
    }
    if (!json_probe_object(bytes->bytes, bytes->size)) {
        return false;
    }
    struct buffer text = {0};
    struct error ignored; /* reading the file will report it */
    buffer_add(&text, bytes->bytes, bytes->size);
    encoding_decode(&text, &ignored);
    const bool found = has_ogmo_keys(buffer_text(&text));
    buffer_clear(&text);
    return found;
}

static size_t count_shared_layers(const struct value *project, const struct json *level)
{
    const struct value *templates = lenient_list(project, "layers");
    const struct json *layer = json_first(json_get(level, "layers"));
    size_t count = 0;
    for (size_t i = 0; layer && i < LIMIT_LAYERS; i++, layer = json_after(layer)) {
        const char *export_id = json_text(json_get(layer, "_eid"), NULL);
        for (size_t j = 0; export_id && j < MIN(templates->count, LIMIT_LAYERS); j++) {
            count += text_equal(lenient_text(&templates->items[j], "exportID", NULL), export_id);
        }
    }
    return count;
}

static size_t score_project(const char *path, const struct json *level, struct report *report)
{
    struct value project;
    struct error error;
    if (!project_load(path, &project, &error)) {
        report_failure(report, "passed over a project", &error);
    }
    const size_t score = count_shared_layers(&project, level);
    value_clear(&project);
    return score;
}

static char *best_project_in(const char *folder, const struct json *level, struct report *report)
{
    struct texts names = {0};
    struct error ignored; /* a folder that cannot be listed offers nothing */
    char *best = NULL;
    size_t best_score = 0;
    file_list(folder, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        if (!text_equal_nocase(path_extension(names.items[i]), "ogmo")) {
            continue;
        }
        char *path = path_join(folder, names.items[i]);
        const size_t score = file_is_folder(path) ? 0 : score_project(path, level, report);
        if (score > best_score) {
            best_score = score;
            text_replace(&best, path);
        }
        free(path);
    }
    texts_clear(&names);
    return best;
}

char *search_project(const struct input *input, const struct json *level)
{
    char *folder = text_copy(input->folder);
    char *found = best_project_in(folder, level, input->report);
    for (int depth = 0; !found && depth < MOST_DEPTH && !text_equal(folder, "/"); depth++) {
        char *above = path_folder(folder);
        free(folder);
        folder = above;
        found = best_project_in(folder, level, input->report);
    }
    free(folder);
    return found;
}

static bool is_level(const char *path)
{
    struct buffer bytes = {0};
    struct error ignored;
    const bool is = text_ends_with_nocase(path, ".json") &&
                    file_read_at_most(path, LIMIT_JSON_BYTES, &bytes, &ignored) &&
                    search_looks_like_ogmo(&bytes);
    buffer_clear(&bytes);
    return is;
}

/* Links to folders are not followed, since they can form loops. */
static void add_levels(const char *folder, int depth, struct texts *paths)
{
    struct texts names = {0};
    struct error ignored;
    file_list(folder, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        struct stat status;
        const bool visible = names.items[i][0] != '.' && lstat(path, &status) == 0;
        if (visible && S_ISDIR(status.st_mode) && depth > 0) {
            add_levels(path, depth - 1, paths);
        } else if (visible && is_level(path)) {
            texts_add(paths, path);
        }
        free(path);
    }
    texts_clear(&names);
}

bool ogmo_list_levels(const char *path, struct texts *paths, struct error *error)
{
    struct value project;
    if (!project_load(path, &project, error)) {
        return false;
    }
    const struct value *folders = lenient_list(&project, "levelPaths");
    const double depth = lenient_real(&project, "directoryDepth", DEFAULT_DEPTH);
    char *home = file_real_folder(path);
    struct texts found = {0};
    for (size_t i = 0; i < folders->count; i++) {
        char *folder = path_resolve(home, value_as_text(&folders->items[i], "."));
        add_levels(folder, (int)CLAMP(depth, 0, MOST_DEPTH), &found);
        free(folder);
    }
    texts_sort(&found);
    for (size_t i = 0; i < found.count; i++) {
        if (i == 0 || !text_equal(found.items[i], found.items[i - 1])) {
            texts_add(paths, found.items[i]);
        }
    }
    texts_clear(&found);
    free(home);
    value_clear(&project);
    return true;
}
