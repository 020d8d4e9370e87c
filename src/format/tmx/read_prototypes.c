/* The classes and properties that tiles and templates hand down to objects. */
#include "format/tmx/attributes.h"
#include "format/tmx/gid.h"
#include "format/tmx/object_kind.h"
#include "format/tmx/properties.h"
#include "format/tmx/reader.h"

/* A fault here is no reason to refuse the map, so whatever was read before it is kept. */
static struct prototype *add_prototype(struct tmx_reader *from, uint64_t key,
                                       const struct value *element)
{
    const struct property_owner owner = {.folder = from->map.folder, .reserved = OBJECT_ATTRIBUTES};
    struct prototype *prototype = prototypes_add(&from->level->prototypes, key);
    struct value notes = {0};
    struct value residue = {0};
    struct error ignored;
    prototype->kind = text_copy(tmx_named_kind(xml_attributes(element)));
    properties_read(&owner, element, &prototype->fields, &notes, &residue, &ignored);
    value_clear(&notes);
    value_clear(&residue);
    return prototype;
}

void tmx_read_tile_prototypes(struct tmx_reader *from, const struct tileset *tileset)
{
    const struct value *path = residue_get(&tileset->residue, STYLE, "file");
    const struct value *nodes = path ? tmx_read_file(from, path, "tileset")
                                     : residue_get(&tileset->residue, CONTENT, "<tile>");
    for (size_t i = 0; value_is(nodes, VALUE_LIST) && i < nodes->count; i++) {
        const struct value *node = &nodes->items[i];
        const bool hands_down = xml_attribute(node, "type") || xml_attribute(node, "class") ||
                                xml_child(node, "properties");
        int32_t id = 0;
        struct error ignored;
        if (!xml_is(node, "tile") || !hands_down ||
            !attribute_int(node, "id", 0, GID_NUMBER, &id, &ignored)) {
            continue;
        }
        const struct tile tile = tile_with_id(tileset->source, tileset->columns, id);
        add_prototype(from, prototype_key_of_tile(tile), node);
    }
}

void tmx_read_template_prototype(struct tmx_reader *from, const struct value *path,
                                 const struct value *object)
{
    const uint64_t key = prototype_key_of_template(path->bytes);
    if (prototypes_find(&from->level->prototypes, key)) {
        return;
    }
    struct prototype *prototype = add_prototype(from, key, object);
    const char *name = xml_attribute(object, "name");
    uint32_t gid = 0;
    struct error ignored;
    prototype->shape_kind = tmx_shape_kind(object, NULL);
    if (!prototype->shape_kind && tmx_read_gid(object, &gid, &ignored) && (gid & GID_NUMBER)) {
        prototype->shape_kind = "tile";
    }
    if (name) {
        map_set(&prototype->fields, "name", value_text(name));
    }
}
