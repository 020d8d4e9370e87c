/* Writes each object as an <object> element. */
#include <math.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "format/tmx/attributes.h"
#include "format/tmx/carried_numbers.h"
#include "format/tmx/ids.h"
#include "format/tmx/object_kind.h"
#include "format/tmx/shape.h"
#include "format/tmx/writer.h"
#include "model/link.h"

/* An object without an id must not get one that a dangling link holds. */
static void skip_linked_ids(struct tmx_writer *to, size_t count)
{
    for (size_t i = 0; to->next_object_id > 0 && i < count; i++) {
        if (to->object_ids[i] == NO_FILE_ID) {
            to->next_object_id = MAX(to->next_object_id, level_unused_id(to->map.level));
            return;
        }
    }
}

void tmx_plan_objects(struct tmx_writer *to)
{
    const struct level *level = to->map.level;
    struct table ends = {0}; /* by layer id: where its next object goes, plus one */
    size_t count = 0;
    for (size_t i = 0; i < level->layer_count; i++) {
        to->contents[i].first_object = count;
        table_set(&ends, level->layers[i]->id, (uint32_t)count + 1);
        count += level->layers[i]->object_count;
    }
    struct keys keys = {0};
    level_objects(level, NULL, &keys);
    to->objects = memory_new(count, sizeof *to->objects);
    to->object_ids = memory_new(count, sizeof *to->object_ids);
    for (size_t i = 0; i < keys.count; i++) {
        const struct object *object = level_object(level, keys.items[i]);
        const uint32_t end = table_get(&ends, object->layer);
        to->objects[end - 1] = object;
        to->object_ids[end - 1] = object->file_id;
        table_set(&ends, object->layer, end + 1);
    }
    keys_clear(&keys);
    table_clear(&ends);
    skip_linked_ids(to, count);
    const size_t refused = ids_assign(to->object_ids, count, &to->next_object_id);
    if (refused > 0) {
        report_add(to->output->report, NOTE_INFO,
                   "%zu object%s got a new id, since no two in a map may share one", refused,
                   text_plural(refused));
    }
}

/* Returns whether the reader would get the same place back from the six digits that Tiled keeps. */
static bool place_survives_rounding(const struct tmx_map *map, const struct object *object,
                                    struct point offset)
{
    const struct point at = object->position;
    const struct point by = tmx_displacement(map, object, offset);
    return number_tidy(real_as_tiled_saves(at.x + by.x) - by.x) == at.x &&
           number_tidy(real_as_tiled_saves(at.y + by.y) - by.y) == at.y &&
           real_as_tiled_saves(object->size.x) == object->size.x &&
           real_as_tiled_saves(object->size.y) == object->size.y;
}

static struct value notes_for(const struct tmx_map *map, const struct object *object,
                              struct point offset)
{
    const struct point anchor = object->kind->anchor;
    const double numbers[] = {object->position.x, object->position.y, object->size.x,
                              object->size.y};
    const bool finite = isfinite(numbers[0] + numbers[1] + numbers[2] + numbers[3]);
    struct value notes = {0};
    if (map->names_game && (object->anchor.x != anchor.x || object->anchor.y != anchor.y)) {
        map_add(&notes, "anchor", pair_from(object->anchor));
    }
    if (!finite || (map->names_game && !place_survives_rounding(map, object, offset))) {
        struct value *exact = map_add(&notes, "exact", value_list());
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            list_add(exact, value_real(numbers[i]));
        }
    }
    return notes;
}

static struct value properties_of(const struct tmx_map *map, const struct object *object,
                                  struct point offset)
{
    const struct property_owner owner = {map->folder, &object->kind->schema, OBJECT_ATTRIBUTES,
                                         map->names_game};
    struct value others = {0}; /* it borrows its members */
    for (size_t i = 0; i < object->fields.count; i++) {
        const struct member *field = &object->fields.members[i];
        if (!tmx_is_attribute(field->key, &field->value)) {
            map_add(&others, field->key, value_copy(&field->value));
            others.type = VALUE_MAP;
        }
    }
    const struct value properties =
        properties_write(&owner, &others, notes_for(map, object, offset), &object->residue);
    value_clear(&others);
    return properties;
}

/* Only a map that names its game has a place for an anchor that Tiled would not give. */
static void report_lost_anchor(const struct tmx_writer *to, const struct object *object)
{
    const struct point by = tmx_displacement(&to->map, object, (struct point){0});
    if (!to->map.names_game && (by.x != 0 || by.y != 0)) {
        report_add(to->output->report, NOTE_LOSS,
                   "the anchor of a %s: Tiled's depends on whether it shows a tile",
                   object->kind->name);
    }
}

static struct value attributes_of(const struct tmx_writer *to, size_t position, struct point offset,
                                  const struct value *residue)
{
    const struct object *object = to->objects[position];
    struct tile tile;
    const uint32_t gid = tmx_object_tile(object, &tile) ? numbering_gid(&to->numbering, tile) : 0;
    struct value defaults =
        tmx_default_object(&to->map, object, offset, to->object_ids[position], gid);
    const bool has_type = map_get(&defaults, "type");
    struct value attributes = tmx_residue_attributes(residue, defaults, object_rules);
    tmx_state_kind(to->map.level, object, has_type, to->output->options->alone, &attributes);
    /* Tiled overrides a template's size only with both parts. */
    const bool has_width = map_get(&attributes, "width");
    const bool has_height = map_get(&attributes, "height");
    const double other = has_width ? object->size.y : object->size.x;
    if (has_width != has_height && other != 0 && isfinite(other) &&
        map_get(&attributes, "template")) {
        map_add(&attributes, has_width ? "height" : "width", attribute_from_real(other));
    }
    /* Without the attribute, an upright object would take its template's rotation. */
    if (!object_field(object, ROTATION_FIELD) &&
        residue_get(&object->residue, STYLE, TEMPLATE_ROTATED)) {
        map_set(&attributes, "rotation", attribute_from_real(0));
    }
    return attributes;
}

static void write_object(struct tmx_writer *to, size_t position, struct point offset)
{
    const struct object *object = to->objects[position];
    const struct value *residue = &object->residue;
    struct value packed = {0};
    report_lost_anchor(to, object);
    if (object->shape || tmx_numbers_need_packing(residue)) {
        packed = value_copy(residue);
        residue = &packed;
        tmx_numbers_pack(&packed);
    }
    if (object->shape) {
        tmx_shape_pack(object->shape, &packed);
    }
    struct tmx_element element;
    tmx_element_begin(&element, &to->xml, "object", attributes_of(to, position, offset, residue),
                      properties_of(&to->map, object, offset), residue);
    if (tmx_is_point(object)) {
        tmx_element_advance(&element);
        xml_write_begin(&to->xml, "point", &(struct value){0});
        xml_write_end(&to->xml, "point");
    }
    tmx_element_end(&element);
    value_clear(&packed);
}

bool tmx_write_objects(struct tmx_writer *to, const struct layer_entry *entry,
                       struct tmx_element *parent, struct error *error)
{
    const size_t first = entry->content->first_object;
    for (size_t i = first; i < first + entry->layer->object_count; i++) {
        tmx_element_advance(parent);
        write_object(to, i, entry->layer->offset);
        if (!tmx_within_limit(to, error) ||
            !format_progress(to->output->options, i, to->map.level->objects.count, error)) {
            return false;
        }
    }
    return true;
}
