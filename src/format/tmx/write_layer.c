/* Layers, put back into the groups that they came from. */
#include "base/memory.h"
#include "format/tmx/attributes.h"
#include "format/tmx/ids.h"
#include "format/tmx/writer.h"

/* The number of the group that holds `layer`, if that is below `end`; else 0. */
static size_t group_of(const struct layer *layer, size_t end)
{
    const int64_t number = value_as_int(residue_get(&layer->residue, CONTENT, IN_GROUP), 0);
    return number > 0 && (uint64_t)number < end ? (size_t)number : 0;
}

/* Lists the groups around `layer` from the outermost in, and returns how many there are. */
static size_t trace_groups(const struct tmx_writer *to, const struct layer *layer, size_t *chain)
{
    const struct groups *groups = &to->map.level->groups;
    size_t inside_out[DEEPEST_GROUP];
    size_t depth = 0;
    for (size_t number = group_of(layer, groups->count + 1); number > 0 && depth < DEEPEST_GROUP;
         number = group_of(groups->items[number - 1], number)) {
        inside_out[depth++] = number;
    }
    for (size_t i = 0; i < depth; i++) {
        chain[i] = inside_out[depth - 1 - i];
    }
    return depth;
}

/* A group has its place in the file only from its layers. */
static void report_emptied_groups(const struct tmx_writer *to, const bool *is_written)
{
    const struct groups *groups = &to->map.level->groups;
    for (size_t i = 0; i < groups->count; i++) {
        if (!is_written[i]) {
            report_add(to->output->report, NOTE_WARNING,
                       "the group %s is dropped, since it has no layers left",
                       groups->items[i]->name);
        }
    }
}

void tmx_plan_layers(struct tmx_writer *to)
{
    const struct level *level = to->map.level;
    size_t open[DEEPEST_GROUP] = {0};
    size_t open_count = 0;
    bool *is_written = memory_new(level->groups.count, sizeof *is_written);
    for (size_t i = 0; i < level->layer_count; i++) {
        size_t chain[DEEPEST_GROUP];
        const size_t depth = trace_groups(to, level->layers[i], chain);
        size_t shared = 0;
        while (shared < MIN(depth, open_count) && chain[shared] == open[shared]) {
            shared++;
        }
        for (open_count = shared; open_count < depth; open_count++) {
            open[open_count] = chain[open_count];
            is_written[chain[open_count] - 1] = true;
            *ARRAY_PUSH(to->entries, to->entry_count) =
                (struct layer_entry){level->groups.items[chain[open_count] - 1], NULL, open_count};
        }
        *ARRAY_PUSH(to->entries, to->entry_count) =
            (struct layer_entry){level->layers[i], &to->contents[i], depth};
    }
    report_emptied_groups(to, is_written);
    free(is_written);
    to->entry_ids = memory_new(to->entry_count, sizeof *to->entry_ids);
    for (size_t i = 0; i < to->entry_count; i++) {
        to->entry_ids[i] =
            value_as_int(residue_get(&to->entries[i].layer->residue, STYLE, "id"), 0);
    }
    const size_t repeats = ids_assign(to->entry_ids, to->entry_count, &to->next_layer_id);
    if (repeats > 0) {
        report_add(to->output->report, NOTE_WARNING,
                   "%zu layer%s had the id of another layer, and got a new one", repeats,
                   text_plural(repeats));
    }
}

static const char *element_for(const struct layer_entry *entry)
{
    const struct layer *layer = entry->layer;
    const char *name = value_as_text(residue_get(&layer->residue, CONTENT, OPAQUE_ELEMENT), "");
    if (!entry->content || (layer->type == LAYER_OPAQUE && text_equal(name, "group"))) {
        return "group";
    }
    if (layer->type == LAYER_OPAQUE && text_equal(name, "imagelayer")) {
        return "imagelayer";
    }
    return layer->type == LAYER_TILES ? "layer" : "objectgroup";
}

static struct value notes_for(const struct tmx_writer *to, const struct layer_entry *entry)
{
    const struct layer *layer = entry->layer;
    const struct cell cell = {layer->cell_width, layer->cell_height};
    struct value notes = {0};
    if (!entry->content) {
        return notes;
    }
    if (layer->backdrop != tmx_default_backdrop(to->map.level->game, layer->name)) {
        map_add(&notes, "backdrop", value_bool(layer->backdrop));
    }
    if (layer->source != ANY_SOURCE) {
        map_add(&notes, "source", value_int(layer->source));
    }
    if (to->map.names_game && layer->grid.count == 0 && !cell_equal(cell, to->map.cell)) {
        map_add(&notes, "cell", pair_from((struct point){cell.x, cell.y}));
    }
    if (layer->type == LAYER_OPAQUE && text_equal(element_for(entry), "objectgroup")) {
        map_add(&notes, "opaque", value_bool(true));
    }
    return notes;
}

static void begin_layer_element(struct tmx_writer *to, size_t position, const struct layer *group,
                                struct tmx_element *element)
{
    const struct layer_entry *entry = &to->entries[position];
    const struct layer *layer = entry->layer;
    const struct tmx_map *map = &to->map;
    const struct cell size = entry->content && !map->infinite ? entry->content->size : map->size;
    const struct value defaults =
        tmx_default_layer(layer, group, to->entry_ids[position], map->cell, size);
    const struct property_owner owner = {map->folder};
    if (group->hidden && !layer->hidden) {
        report_add(to->output->report, NOTE_LOSS,
                   "that layer %s shows, since its group %s is hidden", layer->name, group->name);
    }
    tmx_element_begin(element, &to->xml, element_for(entry),
                      tmx_residue_attributes(&layer->residue, defaults, layer_rules),
                      properties_write(&owner, NULL, notes_for(to, entry), &layer->residue),
                      &layer->residue);
}

/* Writes the entries from `*next` on that lie within `group`, which is `depth` deep. */
static bool write_entries(struct tmx_writer *to, size_t *next, size_t depth,
                          const struct layer *group, struct tmx_element *parent,
                          struct error *error)
{
    bool ok = true;
    while (ok && *next < to->entry_count && to->entries[*next].depth == depth) {
        const struct layer_entry *entry = &to->entries[*next];
        struct tmx_element element;
        tmx_element_advance(parent);
        begin_layer_element(to, (*next)++, group, &element);
        if (!entry->content) {
            ok = write_entries(to, next, depth + 1, entry->layer, &element, error);
        } else if (entry->layer->type == LAYER_TILES) {
            tmx_element_advance(&element);
            ok = tmx_write_cells(to, entry, error);
        } else {
            ok = tmx_write_objects(to, entry, &element, error);
        }
        tmx_element_end(&element);
    }
    return ok;
}

bool tmx_write_layers(struct tmx_writer *to, struct tmx_element *parent, struct error *error)
{
    const struct layer map = {0};
    size_t next = 0;
    return write_entries(to, &next, 0, &map, parent, error);
}
