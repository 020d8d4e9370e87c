#include "format/tscn/files.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/path.h"
#include "syntax/godot/scene_value.h"

bool section_is(const struct scene_section *section, const char *tag)
{
    return text_equal(section->tag, tag);
}

char *section_text(const struct scene_section *section, const char *attribute)
{
    return scene_string(section_attribute(section, attribute));
}

void section_set_text(struct scene_section *section, const char *attribute, const char *text)
{
    char *quoted = scene_quote(text);
    section_set_attribute(section, attribute, quoted);
    free(quoted);
}

bool section_has_type(const struct scene_section *section, const char *type)
{
    char *own = section_text(section, "type");
    const bool same = text_equal(own, type);
    free(own);
    return same;
}

int64_t tile_map_layer_of(const char *key)
{
    const char *at = text_starts_with(key, "layer_") ? key + strlen("layer_") : "";
    int64_t number;
    return number_scan_int(&at, &number) && number >= 0 && *at == '/' ? number : -1;
}

bool key_holds_cells(const char *key)
{
    return text_equal(key, "tile_map_data") ||
           (tile_map_layer_of(key) >= 0 && text_equal(strchr(key, '/'), "/tile_data"));
}

bool section_has_cells(const struct scene_section *section)
{
    for (size_t i = 0; i < section->entries.count; i++) {
        if (key_holds_cells(section->entries.items[i].key)) {
            return true;
        }
    }
    return section_has_type(section, "TileMapLayer") || section_has_type(section, "TileMap");
}

/* `id` is a string, or a number in files from before Godot 4.0 was released. */
static uint64_t resource_key(bool is_external, const char *id)
{
    const char *start = id + (*id == '"');
    return hash_bytes(is_external, start, strcspn(start, *id == '"' ? "\"" : " )"));
}

void scene_file_index(struct scene_file *file, struct scene_section *resource)
{
    const bool is_external = section_is(resource, "ext_resource");
    *ARRAY_PUSH(file->resources, file->resource_count) = resource;
    table_set(&file->resource_index, resource_key(is_external, section_attribute(resource, "id")),
              (uint32_t)file->resource_count);
}

struct scene_section *scene_file_find(const struct scene_file *file, const char *value)
{
    const char *external = scene_arguments(value, "ExtResource");
    const char *id = external ? external : scene_arguments(value, "SubResource");
    const uint32_t number = id ? table_get(&file->resource_index, resource_key(external, id)) : 0;
    return number > 0 ? file->resources[number - 1] : NULL;
}

char *scene_files_path(const struct scene_files *files, const struct scene_file *file,
                       const struct scene_section *resource)
{
    char *spelling = section_text(resource, "path");
    if (!spelling) {
        return NULL;
    }
    char *path = text_starts_with(spelling, PROJECT_PREFIX)
                     ? path_resolve(files->project, spelling + strlen(PROJECT_PREFIX))
                     : path_resolve(file->folder, spelling);
    free(spelling);
    return path;
}

static bool check_header(const struct scene_section *header, struct error *error)
{
    double format = 0;
    scene_number(section_attribute(header, "format"), &format);
    if (!section_is(header, "gd_scene") && !section_is(header, "gd_resource")) {
        return error_set(error, "expected [gd_scene] at the start");
    }
    if (format == 1 || format == 2) {
        return error_set(error,
                         "this file is from Godot %d, and wowed reads only Godot 4; "
                         "Godot 4 can convert the project",
                         (int)format + 1);
    }
    return format == 3 || format == 4 ||
           error_set(error, "expected format=3 or format=4, which Godot 4 writes");
}

static bool check_references(const struct scene_file *file, const struct scene_entries *entries,
                             struct error *error)
{
    for (size_t i = 0; i < entries->count; i++) {
        const struct scene_entry *entry = &entries->items[i];
        for (const char *at = entry->value; (at = scene_find_reference(at)); at++) {
            if (!scene_file_find(file, at)) {
                return error_at(error, entry->line, 0, "%.*s) is not defined above this line",
                                (int)strcspn(at, ")"), at);
            }
        }
    }
    return true;
}

static bool require_text(const struct scene_section *section, const char *attribute,
                         struct error *error)
{
    const char *value = section_attribute(section, attribute);
    return (value && *value == '"') ||
           error_set(error, "[%s] needs %s=\"...\"", section->tag, attribute);
}

static bool check_node(const struct scene_file *file, const struct scene_section *node,
                       bool is_root, struct error *error)
{
    const char *instance = section_attribute(node, "instance");
    if (instance && !scene_file_find(file, instance)) {
        return error_set(error, "an instance must be an ExtResource or a SubResource");
    }
    if (is_root && section_attribute(node, "parent")) {
        return error_set(error, "the first node is the root, and cannot have a parent");
    }
    return require_text(node, "name", error) && (is_root || require_text(node, "parent", error));
}

static bool check_section(struct scene_file *file, struct scene_section *section,
                          struct error *error)
{
    if (!check_references(file, &section->attributes, error) ||
        !check_references(file, &section->entries, error)) {
        return false;
    }
    if (section_is(section, "node")) {
        const bool is_root = !file->root;
        file->root = is_root ? section : file->root;
        return check_node(file, section, is_root, error);
    }
    if (!section_is(section, "ext_resource") && !section_is(section, "sub_resource")) {
        return text_lists("connection editable resource", section->tag) ||
               error_set(error, "Godot has no section [%s] here", section->tag);
    }
    if (!section_attribute(section, "id")) {
        return require_text(section, "id", error);
    }
    scene_file_index(file, section);
    return require_text(section, "type", error) &&
           (section_is(section, "sub_resource") || require_text(section, "path", error));
}

static bool parse(struct scene_file *file, const char *text, size_t size, struct error *error)
{
    if (!scene_text_read(text, size, &file->text, error)) {
        return false;
    }
    const struct scene_section *header = file->text.first;
    if (!check_header(header, error)) {
        return error_on_line(error, header->line, 0);
    }
    for (struct scene_section *section = header->next; section; section = section->next) {
        if (!check_section(file, section, error)) {
            return error_on_line(error, section->line, 0);
        }
    }
    return file->root || (file->path && section_is(header, "gd_resource")) ||
           error_at(error, header->line, 0, "this file has no [node], so it is not a scene");
}

static uint64_t path_key(const char *path)
{
    return hash_bytes(0, path, strlen(path));
}

static struct scene_file *find_file(const struct scene_files *files, const char *path)
{
    const uint32_t number = path ? table_get(&files->index, path_key(path)) : 0;
    return number > 0 ? files->items[number - 1] : NULL;
}

/* As find_file, but also by way of links, which could otherwise hide a cycle. */
static struct scene_file *find_linked_file(struct scene_files *files, const char *path)
{
    if (!path || files->alone || find_file(files, path)) {
        return find_file(files, path);
    }
    char *real = file_real_path(path);
    const uint32_t number = table_get(&files->index, path_key(real));
    if (number > 0) {
        table_set(&files->index, path_key(path), number);
    }
    free(real);
    return find_file(files, path);
}

static struct scene_file *add_file(struct scene_files *files)
{
    struct scene_file *file = memory_new(1, sizeof *file);
    *ARRAY_PUSH(files->items, files->count) = file;
    return file;
}

/* A file that cannot be read is still recorded, without sections, so that it is tried only once. */
static struct scene_file *load_file(struct scene_files *files, const char *path)
{
    struct scene_file *file = add_file(files);
    file->path = text_copy(path);
    file->folder = path_folder(path);
    table_set(&files->index, path_key(path), (uint32_t)files->count);
    if (files->alone) {
        return file;
    }
    char *real = file_real_path(path);
    table_set(&files->index, path_key(real), (uint32_t)files->count);
    free(real);
    struct buffer bytes = {0};
    struct error error;
    const bool ok =
        (text_lists("tscn tres", path_extension(path)) ||
         error_set(&error, "only Godot's text files, .tscn and .tres, are read")) &&
        file_read_at_most(path, LIMIT_UNPACKED_BYTES - files->byte_count, &bytes, &error) &&
        parse(file, buffer_text(&bytes), bytes.size, &error);
    files->byte_count += bytes.size;
    if (!ok) {
        error_add_file(&error, path);
        buffer_truncate(&bytes, 0);
        error_describe(&error, &bytes);
        report_add(files->report, NOTE_WARNING, "%s; what it holds is not shown", bytes.bytes);
        scene_text_clear(&file->text);
        file->root = NULL;
    }
    buffer_clear(&bytes);
    return file;
}

static char *instance_path(const struct scene_files *files, const struct scene_file *file,
                           const struct scene_section *node)
{
    const char *reference = section_attribute(node, "instance");
    return scene_files_path(files, file, scene_file_find(file, reference));
}

static bool load_instances(struct scene_files *files, struct scene_file *file, int depth,
                           struct error *error)
{
    bool ok = true;
    file->is_loading = true;
    for (struct scene_section *node = file->text.first; ok && node; node = node->next) {
        char *path = instance_path(files, file, node);
        struct scene_file *inner = find_linked_file(files, path);
        if (inner && inner->is_loading) {
            ok = error_at(error, node->line, 0, "%s is an instance within itself", path_name(path));
        } else if (path && depth == LIMIT_NESTING) {
            ok = error_at(error, node->line, 0, "scenes are nested more than %d deep", depth);
        } else if (path && !inner) {
            inner = load_file(files, path);
            ok = load_instances(files, inner, depth + 1, error);
        }
        file->has_cells |= section_has_cells(node) || (inner && inner->has_cells);
        free(path);
    }
    file->is_loading = false;
    return ok || (file->path && error_in_file(error, file->path));
}

char *scene_find_project(const char *folder)
{
    char *candidate = text_copy(folder);
    for (;;) {
        char *marker = path_join(candidate, "project.godot");
        const bool found = file_exists(marker);
        free(marker);
        if (found) {
            return candidate;
        }
        char *parent = path_folder(candidate);
        const bool is_top = text_equal(parent, candidate);
        free(candidate);
        candidate = parent;
        if (is_top) {
            free(candidate);
            return NULL;
        }
    }
}

bool scene_files_read(struct scene_files *files, const char *text, size_t size, const char *folder,
                      struct error *error)
{
    struct scene_file *file = add_file(files);
    file->folder = text_copy(folder);
    char *project = scene_find_project(folder);
    files->project = project ? project : text_copy(folder);
    return parse(file, text, size, error) && load_instances(files, file, 0, error);
}

void scene_files_clear(struct scene_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        struct scene_file *file = files->items[i];
        scene_text_clear(&file->text);
        table_clear(&file->resource_index);
        free(file->resources);
        free(file->path);
        free(file->folder);
        free(file);
    }
    free(files->items);
    free(files->project);
    table_clear(&files->index);
}

const struct scene_file *scene_files_instanced(const struct scene_files *files,
                                               const struct scene_file *file,
                                               const struct scene_section *node)
{
    char *path = instance_path(files, file, node);
    const struct scene_file *inner = find_file(files, path);
    free(path);
    return inner && inner->root && section_is(inner->text.first, "gd_scene") ? inner : NULL;
}

const struct scene_file *scene_files_loaded(const struct scene_files *files, const char *path)
{
    char *absolute = path_resolve(files->project, path + strlen(PROJECT_PREFIX));
    const struct scene_file *file = find_file(files, absolute);
    free(absolute);
    return file;
}

const struct scene_file *scene_files_load(struct scene_files *files, const char *path,
                                          struct error *error)
{
    char *absolute = path_resolve(files->project, path + strlen(PROJECT_PREFIX));
    struct scene_file *file = find_file(files, absolute);
    file = file ? file : load_file(files, absolute);
    free(absolute);
    if (!file->root || !section_is(file->text.first, "gd_scene")) {
        error_set(error, "%s %s", file->path,
                  file_exists(file->path) ? "cannot be read as a text scene" : "does not exist");
        return NULL;
    }
    return load_instances(files, file, 1, error) ? file : NULL;
}

struct resource scene_files_resource(struct scene_files *files, const struct scene_file *file,
                                     const char *value)
{
    struct resource found = {file, scene_file_find(file, value)};
    char *path = scene_files_path(files, file, found.section);
    if (path) {
        found.file = find_file(files, path);
        found.file = found.file ? found.file : load_file(files, path);
        found.section = found.file->text.first;
        while (found.section && !section_is(found.section, "resource")) {
            found.section = found.section->next;
        }
    }
    free(path);
    return found;
}
