#include "format/ldtk/dangling.h"

#include "format/ldtk/fields.h"

struct search {
    struct texts targets;       /* the iids that have not been found yet */
    struct table likely_levels; /* the hashes of the iids of their levels, as last saved */
};

static void add_targets(struct search *search, const struct value *definitions,
                        const struct value *owner)
{
    for (size_t i = 0; i < definitions->count; i++) {
        if (ldtk_field_type(&definitions->items[i]) != LDTK_REFERENCE) {
            continue;
        }
        const struct value *instance = ldtk_field_instance(owner, &definitions->items[i]);
        FOR_ITEMS(item, instance, "realEditorValues")
        {
            const char *iid = value_as_text(ldtk_item_parameter(item), "");
            if (*iid) {
                texts_add(&search->targets, iid);
            }
        }
        const char *level = tree_text(map_get(instance, "__value"), "levelIid");
        table_set(&search->likely_levels, tree_hash_text(level), 1);
        FOR_ITEMS(item, instance, "__value")
        {
            table_set(&search->likely_levels, tree_hash_text(tree_text(item, "levelIid")), 1);
        }
    }
}

/* Drops the targets that are in the level. */
static void search_level(struct search *search, const struct ldtk_level *level)
{
    struct ldtk_ids ids = {0};
    struct texts missing = {0};
    ldtk_ids_of_body(ldtk_level_body(level), &ids);
    for (size_t i = 0; i < search->targets.count; i++) {
        if (!ldtk_ids_number(&ids, search->targets.items[i])) {
            texts_add(&missing, search->targets.items[i]);
        }
    }
    texts_clear(&search->targets);
    search->targets = missing;
    ldtk_ids_clear(&ids);
}

static void search_others(struct search *search, const struct ldtk_project *project, bool likely)
{
    for (size_t i = 0; search->targets.count > 0 && i < project->level_count; i++) {
        struct ldtk_level *other = &project->levels[i];
        const uint64_t iid = tree_hash_text(tree_text(other->summary, "iid"));
        struct error ignored; /* opening that level will say what is wrong */
        if (likely != (table_get(&search->likely_levels, iid) != 0)) {
            continue;
        }
        if (ldtk_level_load(project, other, &ignored)) {
            search_level(search, other);
        } else {
            texts_clear(&search->targets);
        }
    }
}

struct texts ldtk_find_dangling(const struct ldtk_project *project, const struct ldtk_level *level)
{
    const struct value *body = ldtk_level_body(level);
    struct search search = {0};
    add_targets(&search, tree_list(project->defs, "levelFields"), body);
    FOR_ITEMS(layer, body, "layerInstances")
    {
        FOR_ITEMS(entity, layer, "entityInstances")
        {
            const struct value *definition =
                ldtk_definition(project->defs, "entities", map_get(entity, "defUid"));
            add_targets(&search, tree_list(definition, "fieldDefs"), entity);
        }
    }
    if (search.targets.count > 0) {
        search_level(&search, level);
    }
    search_others(&search, project, true);
    search_others(&search, project, false);
    table_clear(&search.likely_levels);
    return search.targets;
}
