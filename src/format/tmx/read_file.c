/* The tileset and template files that a map refers to. Each is read once, and none is needed. */
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "format/tmx/attributes.h"
#include "format/tmx/json_reader.h"
#include "format/tmx/reader.h"

static bool mark_paths(void *folder, struct xml_open *open, struct error *error)
{
    (void)error;
    attribute_mark_path(&open->element, folder);
    return true;
}

/* The content decides the syntax, since the name may end in anything. */
static bool parse(const struct tmx_reader *from, struct buffer *bytes, char *folder,
                  const char *name, struct value *root, struct error *error)
{
    const struct xml_handler handler = {folder, mark_paths};
    struct json_reader json = {&from->types};
    struct value document;
    const bool ok = xml_probe(bytes->bytes, bytes->size)
                        ? xml_read(bytes, &handler, &document, error)
                        : json_read_elements(&json, bytes, name, &handler, &document, error);
    for (size_t i = XML_FIRST_CHILD; i < document.count; i++) {
        if (xml_is(&document.items[i], name)) {
            *root = value_take(&document.items[i]);
        }
    }
    value_clear(&json.dialect);
    value_clear(&document);
    return ok && (root->type != VALUE_NULL || error_set(error, "expected <%s>", name));
}

static bool load(struct tmx_reader *from, const char *path, const char *name, struct value *root,
                 struct error *error)
{
    if (from->file_bytes > LIMIT_JSON_BYTES) {
        return error_set(error, "tilesets and templates pass the limit of %zu MiB",
                         LIMIT_JSON_BYTES / MEBI);
    }
    struct buffer bytes = {0};
    char *folder = file_real_folder(path);
    bool ok = file_read_at_most(path, LIMIT_JSON_BYTES, &bytes, error);
    from->file_bytes += bytes.size;
    ok = ok && parse(from, &bytes, folder, name, root, error);
    buffer_clear(&bytes);
    free(folder);
    return ok;
}

static void warn(struct tmx_reader *from, const char *path, const char *name, struct error *error)
{
    char *what = text_format("a %s cannot be read, and is kept as it is", name);
    error_in_file(error, path);
    report_failure(from->input->report, what, error);
    free(what);
}

const struct value *tmx_read_file(struct tmx_reader *from, const struct value *path,
                                  const char *root)
{
    if (from->input->options->alone || !value_as_text(path, NULL)) {
        return NULL;
    }
    uint64_t key = hash_bytes(0, path->bytes, path->count);
    uint32_t number;
    while ((number = table_get(&from->file_index, key)) > 0 &&
           !text_equal(from->files.members[number - 1].key, path->bytes)) {
        key++;
    }
    if (number == 0) {
        struct error error;
        struct value *element = map_add(&from->files, path->bytes, (struct value){0});
        const bool ok = path->type == VALUE_PATH ? load(from, path->bytes, root, element, &error)
                                                 : error_set(&error, "not a file on this machine");
        if (!ok) {
            warn(from, path->bytes, root, &error);
        }
        number = (uint32_t)from->files.count;
        table_set(&from->file_index, key, number);
    }
    const struct value *element = &from->files.members[number - 1].value;
    return xml_is(element, root) ? element : NULL;
}
