/* The tileset and template files that a map refers to. Each is read once, and none is needed. */
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/tmx/attributes.h"
#include "format/tmx/reader.h"
#include "syntax/json/json.h"

static bool mark_paths(void *folder, struct xml_open *open, struct error *error)
{
    (void)error;
    attribute_mark_path(&open->element, folder);
    return true;
}

static bool parse_xml(struct buffer *bytes, char *folder, const char *name, struct value *root,
                      struct error *error)
{
    struct value document;
    if (!xml_read(bytes, &(struct xml_handler){folder, mark_paths}, &document, error)) {
        return false;
    }
    for (size_t i = XML_FIRST_CHILD; i < document.count; i++) {
        if (xml_is(&document.items[i], name)) {
            *root = value_take(&document.items[i]);
        }
    }
    value_clear(&document);
    return root->type != VALUE_NULL || error_set(error, "expected <%s>", name);
}

static struct value element_from_json(const char *name, const struct value *json,
                                      const char *folder);

/* Classes and lists are left out: JSON does not give the types of a class's members. */
static struct value properties_from_json(const struct value *list, const char *folder)
{
    struct value properties = xml_element("properties");
    for (size_t i = 0; i < list->count; i++) {
        if (!text_lists("class list", value_as_text(map_get(&list->items[i], "type"), ""))) {
            list_add(&properties, element_from_json("property", &list->items[i], folder));
        }
    }
    return properties;
}

/* Tiled's JSON has the same names as its XML, so this is as much of one as wowed looks at. */
static struct value element_from_json(const char *name, const struct value *json,
                                      const char *folder)
{
    struct value element = xml_element(name);
    for (size_t i = 0; value_is(json, VALUE_MAP) && i < json->count; i++) {
        const char *key = json->members[i].key;
        const struct value *value = &json->members[i].value;
        if (text_equal(key, "image") && value->type == VALUE_TEXT) {
            struct value *image = list_add(&element, xml_element("image"));
            map_add(xml_edit_attributes(image), "source", value_text(value->bytes));
            attribute_mark_path(image, folder);
        } else if (text_equal(key, "properties") && value->type == VALUE_LIST) {
            list_add(&element, properties_from_json(value, folder));
        } else if (text_equal(key, "animation") && value->type == VALUE_LIST && value->count > 0) {
            struct value *animation = list_add(&element, xml_element(key));
            list_add(animation, element_from_json("frame", &value->items[0], folder));
        } else if (value->type == VALUE_BOOL && text_equal(key, "value")) {
            map_add(xml_edit_attributes(&element), key,
                    value_text(value->boolean ? "true" : "false"));
        } else if (value->type == VALUE_TEXT) {
            map_add(xml_edit_attributes(&element), key, value_text(value->bytes));
        } else if (value_is_number(value)) {
            map_add(xml_edit_attributes(&element), key,
                    attribute_from_real(value_as_real(value, 0)));
        } else if (value->type == VALUE_MAP) {
            list_add(&element, element_from_json(key, value, folder));
        }
        for (size_t j = 0;
             text_equal(key, "tiles") && value->type == VALUE_LIST && j < value->count; j++) {
            list_add(&element, element_from_json("tile", &value->items[j], folder));
        }
    }
    attribute_mark_path(&element, folder);
    return element;
}

static bool parse_json(const struct buffer *bytes, const char *folder, const char *name,
                       struct value *root, struct error *error)
{
    struct value json;
    if (!json_read(buffer_text(bytes), bytes->size, &json, error)) {
        return false;
    }
    *root = element_from_json(name, &json, folder);
    value_clear(&json);
    return true;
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
    if (ok && !text_lists("tsj tj json", path_extension(path))) {
        ok = parse_xml(&bytes, folder, name, root, error);
    } else if (ok) {
        ok = parse_json(&bytes, folder, name, root, error);
    }
    buffer_clear(&bytes);
    free(folder);
    return ok;
}

static void warn(struct tmx_reader *from, const char *path, const char *name, struct error *error)
{
    struct buffer cause = {0};
    error_in_file(error, path);
    error_describe(error, &cause);
    report_add(from->input->report, NOTE_WARNING, "a %s cannot be read, and is kept as it is: %s",
               name, buffer_text(&cause));
    buffer_clear(&cause);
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
