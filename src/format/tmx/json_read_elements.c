/* Walks a JSON map, tileset or template in the order of its TMX. */
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "format/tmx/json_reader.h"

/* The version of the format from which properties and tiles are lists. */
#define FIRST_LISTED_VERSION 1.2

static bool read_element(struct json_reader *from, struct xml_open *parent, const char *name,
                         const struct json *object);

static bool is_default(const struct json_reader *from, const struct json_default *row,
                       const struct json *member)
{
    const struct json_span span = json_span(member);
    if (json_is_list(member)) {
        return !json_first(member) && text_equal(row->json, "[]");
    }
    return span.end - span.start == strlen(row->json) &&
           text_starts_with(from->text + span.start, row->json);
}

static bool has_defaults(const char *name, const struct json *object)
{
    return !json_get(object, json_key_that_suspends_defaults(name));
}

static void note_defaults(struct json_reader *from, const char *name, const struct json *object)
{
    for (const struct json_default *row = json_defaults; row->element; row++) {
        if (json_default_is_of(row, name)) {
            const struct json *member = json_get(object, row->key);
            if (!member || is_default(from, row, member)) {
                dialect_note_default(&from->dialect, row, member != NULL);
            }
        }
    }
}

static bool spells_default(const struct json_reader *from, const char *name,
                           const struct json *member)
{
    for (const struct json_default *row = json_defaults; row->element; row++) {
        if (text_equal(row->key, json_key(member)) && json_default_is_of(row, name)) {
            return is_default(from, row, member);
        }
    }
    return false;
}

/*
 * Returns whether the member is read as something other than an attribute, or follows from the
 * rest.
 */
static bool is_structure(const char *name, const struct json *object, const struct json *member)
{
    const char *key = json_key(member);
    for (const struct json_part *part = json_parts; part->key; part++) {
        if (json_part_is_of(part, name) &&
            (text_equal(part->key, key) ||
             (part->other_keys && text_lists(part->other_keys, key)))) {
            return true;
        }
    }
    if (text_equal(key, "type")) {
        const char *type = json_text(member, NULL);
        return type && (text_equal(type, json_layer_type(name)) ||
                        (text_equal(type, name) && text_lists("tileset template", name)));
    }
    if (text_equal(name, "layer") && (text_equal(key, "width") || text_equal(key, "height"))) {
        return json_get(object, "chunks");
    }
    return text_equal(name, "text") && text_equal(key, "text") && json_text(member, NULL);
}

static bool read_attributes(struct json_reader *from, const struct json *object,
                            struct value *element)
{
    const char *name = xml_name(element);
    const bool drops_defaults = has_defaults(name, object);
    if (drops_defaults) {
        note_defaults(from, name, object);
    }
    for (const struct json *member = json_first(object); member; member = json_after(member)) {
        const bool is_attribute = !(drops_defaults && spells_default(from, name, member)) &&
                                  !is_structure(name, object, member);
        if (is_attribute && !json_read_member(from, member, element)) {
            return false;
        }
    }
    const char *words = text_equal(name, "text") ? json_text(json_get(object, "text"), NULL) : NULL;
    if (words && *words) {
        list_add(element, json_as_attribute(json_get(object, "text")));
    }
    return true;
}

static bool read_image(struct json_reader *from, struct xml_open *parent, const struct json *owner)
{
    const struct json *image = json_get(owner, "image");
    const char *source = json_text(image, NULL);
    if (!source || !*source) {
        return source || json_fail_expecting(from, image, "the name of a file");
    }
    struct value element = xml_element("image");
    if (text_starts_with(source, EMBEDDED_IMAGE_PREFIX)) {
        struct value *data = list_add(&element, xml_element("data"));
        map_add(xml_edit_attributes(data), "encoding", value_text("base64"));
        list_add(data, value_text(source + strlen(EMBEDDED_IMAGE_PREFIX)));
        map_add(xml_edit_attributes(&element), "format", value_text("png"));
    } else {
        map_add(xml_edit_attributes(&element), "source", value_text(source));
    }
    for (size_t i = 0; json_image_keys[i][0]; i++) {
        const struct json *member = json_get(owner, json_image_keys[i][0]);
        const char *text = json_text(member, NULL);
        if (member) {
            map_add(xml_edit_attributes(&element), json_image_keys[i][1],
                    text ? value_text(text + (*text == '#')) : json_as_attribute(member));
        }
    }
    return json_add_element(from, parent, element, image);
}

static bool read_points(struct json_reader *from, struct xml_open *parent, const struct json *list)
{
    struct buffer text = {0};
    bool ok = json_is_list(list);
    for (const struct json *point = json_first(list); ok && point; point = json_after(point)) {
        double number;
        struct value x = json_as_attribute(json_get(point, "x"));
        struct value y = json_as_attribute(json_get(point, "y"));
        ok = json_number(json_get(point, "x"), &number) &&
             json_number(json_get(point, "y"), &number);
        buffer_printf(&text, "%s%s,%s", text.size > 0 ? " " : "", x.bytes, y.bytes);
        value_clear(&x);
        value_clear(&y);
    }
    if (!ok) {
        buffer_clear(&text);
        return json_fail_expecting(from, list, "a list of points, each with a number x and y");
    }
    struct value element = xml_element(json_key(list));
    map_add(xml_edit_attributes(&element), "points", value_take_text(&text));
    return json_add_element(from, parent, element, list);
}

static bool read_flag(struct json_reader *from, struct xml_open *parent, const struct json *member)
{
    struct value flag = json_to_value(member);
    const bool is_bool = flag.type == VALUE_BOOL;
    const bool is_set = value_as_bool(&flag, false);
    value_clear(&flag);
    if (!is_bool) {
        return json_fail_expecting(from, member, "true or false");
    }
    return !is_set || json_add_element(from, parent, xml_element(json_key(member)), member);
}

static bool read_layer(struct json_reader *from, struct xml_open *parent, const struct json *layer)
{
    const struct json *type = json_get(layer, "type");
    const char *name = json_layer_element(json_text(type, NULL));
    return name ? read_element(from, parent, name, layer)
                : json_fail_expecting(from, type ? type : layer,
                                      "a layer of the type tilelayer, objectgroup, imagelayer or "
                                      "group");
}

static bool read_items(struct json_reader *from, struct xml_open *parent,
                       const struct json_part *part, const struct json *list)
{
    bool ok = json_is_list(list) || json_fail_expecting(from, list, "a list");
    for (const struct json *item = json_first(list); ok && item; item = json_after(item)) {
        if (!json_is_object(item)) {
            return json_fail_expecting(from, list, "a list of objects");
        }
        ok = part->form == FORM_LAYERS ? read_layer(from, parent, item)
                                       : read_element(from, parent, part->element, item);
    }
    return ok;
}

static bool read_list(struct json_reader *from, struct xml_open *parent,
                      const struct json_part *part, const struct json *list)
{
    if (!part->wrapper) {
        return read_items(from, parent, part, list);
    }
    struct xml_open open;
    const bool ok = json_begin_element(from, &open, parent, xml_element(part->wrapper), list) &&
                    read_items(from, &open, part, list);
    return json_end_element(from, &open, list, ok);
}

/* The objects in which a tileset from before Tiled 1.2 describes its tiles, each by id. */
enum { OLD_TILES, OLD_PROPERTIES, OLD_TYPES, OLD_TABLES };

struct old_entry {
    int64_t id;
    size_t table;
    const struct json *node;
};

static int compare_entries(const void *a, const void *b)
{
    const struct old_entry *first = a;
    const struct old_entry *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

static bool list_old_entries(struct json_reader *from, const struct json *tileset,
                             struct old_entry **entries, size_t *count)
{
    static const char *const keys[OLD_TABLES] = {"tiles", "tileproperties", "tilepropertytypes"};
    for (size_t table = 0; table < OLD_TABLES; table++) {
        const struct json *by_id = json_get(tileset, keys[table]);
        if (by_id && !json_is_object(by_id)) {
            return json_fail_expecting(from, by_id, "an object with a key for each tile");
        }
        for (const struct json *node = json_first(by_id); node; node = json_after(node)) {
            int64_t id;
            if (!json_is_object(node)) {
                return json_fail_expecting(from, node, "an object");
            }
            if (!number_parse_int(json_key(node), 0, INT32_MAX, &id, from->error)) {
                return json_place_error(from, node);
            }
            *ARRAY_PUSH(*entries, *count) = (struct old_entry){id, table, node};
        }
    }
    if (*count > 0) {
        qsort(*entries, *count, sizeof **entries, compare_entries);
    }
    return true;
}

static bool read_parts(struct json_reader *from, struct xml_open *open, const struct json *object);

static bool read_old_tile(struct json_reader *from, struct xml_open *parent, int64_t id,
                          const struct json *const nodes[OLD_TABLES])
{
    const struct json *tile = nodes[OLD_TILES];
    struct value element = xml_element("tile");
    struct buffer number = {0};
    number_add_int(&number, id);
    if (!read_attributes(from, tile, &element)) {
        buffer_clear(&number);
        value_clear(&element);
        return false;
    }
    map_set(xml_edit_attributes(&element), "id", value_take_text(&number));
    struct xml_open open;
    const bool ok = json_begin_element(from, &open, parent, element, tile) &&
                    json_read_properties(from, &open, nodes[OLD_PROPERTIES], nodes[OLD_TYPES]) &&
                    read_parts(from, &open, tile);
    return json_end_element(from, &open, tile, ok);
}

static bool read_old_tiles(struct json_reader *from, struct xml_open *parent,
                           const struct json *tileset)
{
    struct old_entry *entries = NULL;
    size_t count = 0;
    bool ok = list_old_entries(from, tileset, &entries, &count);
    map_set(&from->dialect, DIALECT_KEYED, value_bool(true));
    for (size_t next = 0; ok && next < count;) {
        const int64_t id = entries[next].id;
        const struct json *nodes[OLD_TABLES] = {0};
        for (; next < count && entries[next].id == id; next++) {
            nodes[entries[next].table] = entries[next].node;
        }
        ok = read_old_tile(from, parent, id, nodes);
    }
    free(entries);
    return ok;
}

static bool read_part(struct json_reader *from, struct xml_open *open, const struct json_part *part,
                      const struct json *object)
{
    const struct json *member = json_get(object, part->key);
    if (part->form == FORM_CELLS) {
        return json_read_cells(from, open, object);
    }
    if (text_equal(part->key, "tiles") &&
        (json_is_object(member) || json_get(object, "tileproperties"))) {
        return read_old_tiles(from, open, object);
    }
    if (!member) {
        return true;
    }
    switch (part->form) {
    case FORM_OBJECT:
        return json_is_object(member) ? read_element(from, open, part->element, member)
                                      : json_fail_expecting(from, member, "an object");
    case FORM_PROPERTIES:
        return json_read_properties(from, open, member, json_get(object, "propertytypes"));
    case FORM_IMAGE:
        return read_image(from, open, object);
    case FORM_FLAG:
        return read_flag(from, open, member);
    case FORM_POINTS:
        return read_points(from, open, member);
    default:
        return read_list(from, open, part, member);
    }
}

static bool read_parts(struct json_reader *from, struct xml_open *open, const struct json *object)
{
    for (const struct json_part *part = json_parts; part->key; part++) {
        if (json_part_is_of(part, xml_name(&open->element)) &&
            !read_part(from, open, part, object)) {
            return false;
        }
    }
    return true;
}

static bool read_element(struct json_reader *from, struct xml_open *parent, const char *name,
                         const struct json *object)
{
    struct value element = xml_element(name);
    if (!read_attributes(from, object, &element)) {
        value_clear(&element);
        return false;
    }
    struct xml_open open;
    const bool ok =
        json_begin_element(from, &open, parent, element, object) && read_parts(from, &open, object);
    return json_end_element(from, &open, object, ok);
}

/* What the root is: by its type, or in old files by its keys. */
static const char *sort_of_root(const struct json *root)
{
    const char *type = json_text(json_get(root, "type"), NULL);
    if (type && text_lists("map tileset template world", type)) {
        return type;
    }
    if (json_get(root, "layers") || json_get(root, "orientation")) {
        return "map";
    }
    if (json_get(root, "object")) {
        return "template";
    }
    return json_get(root, "name") && json_get(root, "tilewidth") ? "tileset" : NULL;
}

static bool check_root(struct json_reader *from, const struct json *root, const char *name)
{
    const char *sort = sort_of_root(root);
    if (!sort) {
        error_set(from->error, "expected a Tiled %s", name);
    } else if (!text_equal(sort, name)) {
        error_set(from->error, "this is a Tiled %s, not a %s", sort, name);
    } else if (text_equal(name, "map") && !json_get(root, "layers")) {
        error_set(from->error, "the map lacks the key layers");
    } else {
        return true;
    }
    return json_place_error(from, root);
}

/* Tiled has broken lists into rows since 1.8.3. Its snapshots before that had a date instead. */
static bool wraps_lists(const char *tiled_version)
{
    enum { FIRST_WRAPPING = 10803, FIRST_DATED = 20000000, PARTS = 3, BASE = 100 };
    int64_t version = 0;
    for (int i = 0; i < PARTS; i++) {
        int64_t part = 0;
        number_scan_int(&tiled_version, &part);
        tiled_version += *tiled_version == '.';
        version = version * BASE + CLAMP(part, 0, FIRST_DATED);
    }
    return version >= FIRST_WRAPPING && version < FIRST_DATED;
}

static void set_dialect_flag(struct value *dialect, const char *key, bool holds)
{
    if (holds) {
        map_set(dialect, key, value_bool(true));
    } else {
        map_remove(dialect, key);
    }
}

static void note_layout(struct json_reader *from, const struct json *root)
{
    struct value *dialect = &from->dialect;
    const struct json_span span = json_span(root);
    const char *tiled_version = json_text(json_get(root, "tiledversion"), NULL);
    double version = FIRST_LISTED_VERSION;
    set_dialect_flag(dialect, DIALECT_COMPACT,
                     !memchr(from->text + span.start, '\n', span.end - span.start));
    set_dialect_flag(dialect, DIALECT_FINAL_NEWLINE, strchr(from->text + span.end, '\n'));
    set_dialect_flag(dialect, DIALECT_NUMBER_VERSION,
                     json_number(json_get(root, "version"), &version));
    set_dialect_flag(dialect, DIALECT_UNWRAPPED,
                     tiled_version ? !wraps_lists(tiled_version) : version < FIRST_LISTED_VERSION);
    set_dialect_flag(
        dialect, DIALECT_KEYED,
        value_as_bool(map_get(dialect, DIALECT_KEYED), version < FIRST_LISTED_VERSION));
    dialect_drop_usual_defaults(dialect);
}

bool json_read_elements(struct json_reader *from, struct buffer *bytes, const char *root,
                        const struct xml_handler *handler, struct value *document,
                        struct error *error)
{
    struct json *json = json_parse(bytes, error);
    struct xml_open open = {xml_element("")};
    from->text = buffer_text(bytes);
    from->handler = handler;
    from->error = error;
    const bool ok = json && check_root(from, json, root) && read_element(from, &open, root, json);
    if (ok) {
        note_layout(from, json);
    } else {
        value_clear(&open.element);
    }
    *document = open.element;
    free(json);
    buffer_clear(bytes);
    return ok;
}
