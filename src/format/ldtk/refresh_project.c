/* The keys for games that span levels: references, the table of contents, and neighbours. */
#include "format/ldtk/fields.h"
#include "format/ldtk/refresh.h"

struct placed_entity {
    const struct ldtk_level *level;
    const struct value *layer;
    struct value *entity;
    const struct value *definition;
};

/* All of a project's entities, in the order of its files. */
struct entity_index {
    const struct ldtk_project *project;
    struct placed_entity *items;
    size_t count;
    struct table by_iid; /* maps the hash of an iid to its index in `items`, plus one */
};

static struct entity_index index_entities(const struct ldtk_project *project)
{
    struct entity_index index = {project};
    for (size_t i = 0; i < project->level_count; i++) {
        FOR_ITEMS(layer, ldtk_level_body(&project->levels[i]), "layerInstances")
        {
            FOR_ITEMS(entity, layer, "entityInstances")
            {
                *ARRAY_PUSH(index.items, index.count) = (struct placed_entity){
                    &project->levels[i], layer, entity,
                    ldtk_definition(project->defs, "entities", map_get(entity, "defUid"))};
                table_set(&index.by_iid, tree_hash_text(tree_text(entity, "iid")),
                          (uint32_t)index.count);
            }
        }
    }
    return index;
}

static void index_clear(struct entity_index *index)
{
    free(index->items);
    table_clear(&index->by_iid);
}

/* The entity that an item of `realEditorValues` refers to, or NULL. */
static const struct placed_entity *target_of(const struct entity_index *index,
                                             const struct value *item)
{
    const char *iid = value_as_text(ldtk_item_parameter(item), NULL);
    const uint32_t number = iid ? table_get(&index->by_iid, tree_hash_text(iid)) : 0;
    return number > 0 && index->items ? &index->items[number - 1] : NULL;
}

/* A reference lists the iids from the entity outward, and the table of contents the other way. */
static struct value iids_of(const struct ldtk_project *project, const struct placed_entity *placed,
                            bool outward)
{
    static const char *const keys[] = {"entityIid", "layerIid", "levelIid", "worldIid"};
    const struct value *world = placed->level->world;
    const struct value *owners[] = {placed->entity, placed->layer, placed->level->summary, world};
    const bool has_dummy_world = world == &project->file.root && map_get(world, "dummyWorldIid");
    struct value iids = value_map();
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const size_t at = outward ? i : COUNT_OF(keys) - 1 - i;
        map_add(&iids, keys[at],
                tree_copy(owners[at],
                          owners[at] == world && has_dummy_world ? "dummyWorldIid" : "iid"));
    }
    return iids;
}

static void refresh_reference(const struct entity_index *index, const struct value *definition,
                              struct value *instance, const struct ldtk_level *level,
                              struct report *report)
{
    struct value kept = value_list();
    struct value values = value_list();
    FOR_ITEMS(item, instance, "realEditorValues")
    {
        const struct placed_entity *target = target_of(index, item);
        if (target || !ldtk_item_parameter(item)) {
            list_add(&kept, value_copy(item));
            list_add(&values, target ? iids_of(index->project, target, true) : (struct value){0});
        } else {
            report_add(report, NOTE_WARNING,
                       "in %s, a field %s no longer refers to an entity that is gone",
                       tree_text(level->summary, "identifier"),
                       tree_text(definition, "identifier"));
        }
    }
    tree_update(instance, "realEditorValues", kept);
    if (tree_flag(definition, "isArray")) {
        tree_update(instance, "__value", values);
    } else {
        tree_update(instance, "__value",
                    values.count > 0 ? value_take(values.items) : (struct value){0});
        value_clear(&values);
    }
}

static void refresh_references_of(const struct entity_index *index, const struct value *definitions,
                                  struct value *owner, const struct ldtk_level *level,
                                  struct report *report)
{
    for (size_t i = 0; i < definitions->count; i++) {
        const struct value *definition = &definitions->items[i];
        if (ldtk_field_type(definition) == LDTK_REFERENCE &&
            ldtk_field_instance(owner, definition)) {
            refresh_reference(index, definition, ldtk_field_instance(owner, definition), level,
                              report);
        }
    }
}

/* Makes the same field of each target refer back to `source`, where that field has room. */
static void add_reverse_references(const struct entity_index *index, const struct value *definition,
                                   const struct placed_entity *source, struct report *report)
{
    FOR_ITEMS(item, ldtk_field_instance(source->entity, definition), "realEditorValues")
    {
        const struct placed_entity *target = target_of(index, item);
        struct value *field =
            target && target != source ? ldtk_field_instance(target->entity, definition) : NULL;
        struct value *items = field ? map_find(field, "realEditorValues") : NULL;
        struct value back = ldtk_new_item(tree_copy(source->entity, "iid"), LDTK_REFERENCE);
        if (!items || items->type != VALUE_LIST || tree_list_has(items, &back)) {
            value_clear(&back);
            continue;
        }
        if (!tree_flag(definition, "isArray") && items->count > 0 &&
            target_of(index, items->items)) {
            report_add(report, NOTE_WARNING,
                       "in %s, the field %s is symmetrical, but its target already refers to "
                       "another entity",
                       tree_text(source->level->summary, "identifier"),
                       tree_text(definition, "identifier"));
            value_clear(&back);
            continue;
        }
        if (!tree_flag(definition, "isArray")) {
            items = map_set(field, "realEditorValues", value_list());
        }
        list_add(items, back);
        report_add(report, NOTE_WARNING,
                   "the field %s is symmetrical, so its target now refers back",
                   tree_text(definition, "identifier"));
    }
}

void ldtk_refresh_references(const struct ldtk_project *project, struct report *report)
{
    struct entity_index index = index_entities(project);
    for (size_t i = 0; i < index.count; i++) {
        FOR_ITEMS(definition, index.items[i].definition, "fieldDefs")
        {
            if (ldtk_field_type(definition) == LDTK_REFERENCE &&
                tree_flag(definition, "symmetricalRef")) {
                add_reverse_references(&index, definition, &index.items[i], report);
            }
        }
    }
    for (size_t i = 0; i < index.count; i++) {
        const struct placed_entity *placed = &index.items[i];
        refresh_references_of(&index, tree_list(placed->definition, "fieldDefs"), placed->entity,
                              placed->level, report);
    }
    for (size_t i = 0; i < project->level_count; i++) {
        const struct ldtk_level *level = &project->levels[i];
        refresh_references_of(&index, tree_list(project->defs, "levelFields"),
                              ldtk_level_body(level), level, report);
        ldtk_refresh_summary(level);
    }
    index_clear(&index);
}

static struct value contents_item(const struct ldtk_project *project,
                                  const struct placed_entity *placed)
{
    const struct box level = ldtk_level_box(project, placed->level);
    const struct cell pixel = tree_pair(placed->entity, "px");
    struct value item = value_map();
    map_add(&item, "iids", iids_of(project, placed, false));
    map_add(&item, "worldX", tree_new_number(level.left + pixel.x));
    map_add(&item, "worldY", tree_new_number(level.top + pixel.y));
    map_add(&item, "widPx", tree_copy(placed->entity, "width"));
    map_add(&item, "heiPx", tree_copy(placed->entity, "height"));
    struct value *fields = map_add(&item, "fields", value_map());
    FOR_ITEMS(definition, placed->definition, "fieldDefs")
    {
        if (tree_flag(definition, "exportToToc")) {
            map_set(fields, tree_text(definition, "identifier"),
                    tree_copy(ldtk_field_instance(placed->entity, definition), "__value"));
        }
    }
    return item;
}

static struct value contents_of_kind(const struct entity_index *index,
                                     const struct value *definition)
{
    const struct ldtk_project *project = index->project;
    const bool has_data = ldtk_project_since(project, 1, 5);
    bool has_iids = !has_data;
    FOR_ITEMS(flag, &project->file.root, "flags")
    {
        has_iids |= text_equal(value_as_text(flag, NULL), "ExportOldTableOfContentData");
    }
    struct value iids = value_list();
    struct value data = value_list();
    for (size_t i = 0; i < index->count; i++) {
        if (index->items[i].definition == definition && has_iids) {
            list_add(&iids, iids_of(project, &index->items[i], false));
        }
        if (index->items[i].definition == definition && has_data) {
            list_add(&data, contents_item(project, &index->items[i]));
        }
    }
    struct value entry = value_map();
    map_add(&entry, "identifier", tree_copy(definition, "identifier"));
    map_add(&entry, "instances", iids);
    if (has_data) {
        map_add(&entry, "instancesData", data);
    }
    return entry;
}

void ldtk_refresh_contents(struct ldtk_project *project)
{
    struct entity_index index = index_entities(project);
    struct value contents = value_list();
    FOR_ITEMS(definition, project->defs, "entities")
    {
        if (tree_flag(definition, "exportToToc")) {
            list_add(&contents, contents_of_kind(&index, definition));
        }
    }
    tree_update(&project->file.root, "toc", contents);
    index_clear(&index);
}

/* The `dir` of a level that overlaps this one, or NULL. */
static const char *overlap_direction(struct box own, struct box other, int32_t rise)
{
    static const char *const signs[] = {"<", "o", ">"};
    const bool overlaps = other.left < own.right && other.right > own.left &&
                          other.top < own.bottom && other.bottom > own.top;
    return overlaps && abs(rise) <= 1 ? signs[rise + 1] : NULL;
}

/* The `dir` of a level that only touches this one, or NULL. */
static const char *touch_direction(struct box own, struct box other, int32_t rise)
{
    static const char *const compass[3][3] = {
        {"nw", "n", "ne"}, {"w", NULL, "e"}, {"sw", "s", "se"}};
    if (rise != 0 || other.left > own.right || other.right < own.left || other.top > own.bottom ||
        other.bottom < own.top) {
        return NULL;
    }
    const int row = 1 + (other.top == own.bottom) - (other.bottom == own.top);
    return compass[row][1 + (other.left == own.right) - (other.right == own.left)];
}

static void add_neighbours(const struct ldtk_project *project, const struct box *boxes, size_t own,
                           bool overlapping, struct value *out)
{
    const struct ldtk_level *level = &project->levels[own];
    const bool knows_all_directions = ldtk_project_since(project, 1, 4);
    for (size_t i = 0; i < project->level_count; i++) {
        const struct value *other = project->levels[i].summary;
        if (i == own || project->levels[i].world != level->world) {
            continue;
        }
        const int32_t rise =
            tree_int(other, "worldDepth", 0) - tree_int(level->summary, "worldDepth", 0);
        const char *direction =
            (overlapping ? overlap_direction : touch_direction)(boxes[own], boxes[i], rise);
        if (direction && (knows_all_directions || text_lists("n s e w", direction))) {
            struct value *neighbour = list_add(out, value_map());
            const bool has_iid = map_get(other, "iid") != NULL;
            map_add(neighbour, has_iid ? "levelIid" : "levelUid",
                    tree_copy(other, has_iid ? "iid" : "uid"));
            map_add(neighbour, "dir", value_text(direction));
        }
    }
}

void ldtk_refresh_neighbours(const struct ldtk_project *project)
{
    struct box *boxes = memory_new(project->level_count, sizeof *boxes);
    for (size_t i = 0; i < project->level_count; i++) {
        boxes[i] = ldtk_level_box(project, &project->levels[i]);
    }
    for (size_t i = 0; i < project->level_count; i++) {
        const struct ldtk_level *level = &project->levels[i];
        struct value neighbours = value_list();
        if (!ldtk_world_is_linear(level->world)) {
            add_neighbours(project, boxes, i, true, &neighbours);
            add_neighbours(project, boxes, i, false, &neighbours);
        }
        tree_update(level->summary, "__neighbours", value_copy(&neighbours));
        tree_update(ldtk_level_body(level), "__neighbours", neighbours);
    }
    free(boxes);
}

bool ldtk_refresh_project(struct ldtk_project *project, bool levels_moved, struct report *report,
                          struct error *error)
{
    if (!ldtk_project_load_levels(project, error)) {
        return false;
    }
    ldtk_refresh_references(project, report);
    ldtk_refresh_contents(project);
    if (levels_moved) {
        ldtk_refresh_neighbours(project);
    }
    return true;
}
