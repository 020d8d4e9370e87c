/* The rules on links. */
#include <inttypes.h>

#include "check/inspection.h"
#include "model/digest.h"
#include "model/link.h"

struct link_check {
    struct inspection *inspection;
    const struct object *owner; /* NULL for the level */
    struct table ids;
    bool has_ids; /* whether `ids` is filled; that waits for a link, as most levels have none */
};

static void check_link(void *context, const char *field, int64_t *target)
{
    struct link_check *check = context;
    if (!check->has_ids) {
        check->ids = level_object_ids(check->inspection->level);
        check->has_ids = true;
    }
    if (table_get(&check->ids, (uint64_t)*target)) {
        return;
    }
    const struct object *owner = check->owner;
    struct fault fault = owner ? fault_of(check->inspection, owner) : (struct fault){0};
    fault.subject = digest_text(fault.subject, field);
    inspection_note(check->inspection, fault,
                    "%s %s links to the id %" PRId64 ", which no object has",
                    owner ? owner->kind->name : "level", field, *target);
}

void rule_dangling_link(struct inspection *inspection)
{
    struct link_check check = {inspection};
    level_visit_own_links(inspection->level, check_link, &check);
    for (size_t at = 0; (check.owner = inspection_next_object(inspection, &at));) {
        links_visit(&check.owner->kind->schema, &check.owner->fields, check_link, &check);
    }
    table_clear(&check.ids);
}

struct target_check {
    struct inspection *inspection;
    const struct object *owner; /* NULL for the level */
    const struct schema *schema;
    struct table positions; /* maps an id to its object's position plus one, once that is needed */
};

static const struct object *find_target(struct target_check *check, int64_t id)
{
    const struct level *level = check->inspection->level;
    if (check->positions.count == 0) {
        for (size_t i = 0; i < level->objects.count; i++) {
            table_set(&check->positions, (uint64_t)level_object_at(level, i)->file_id,
                      (uint32_t)i + 1);
        }
    }
    const uint32_t position = table_get(&check->positions, (uint64_t)id);
    return position > 0 ? level_object_at(level, position - 1) : NULL;
}

static void check_target(void *context, const char *name, int64_t *id)
{
    struct target_check *check = context;
    const struct field *field = schema_find_exact(check->schema, name);
    const struct object *target = field && field->link_kinds ? find_target(check, *id) : NULL;
    if (!target || text_lists(field->link_kinds, target->kind->name)) {
        return;
    }
    const struct object *owner = check->owner;
    struct fault fault = owner ? fault_of(check->inspection, owner) : (struct fault){0};
    fault.subject = digest_text(fault.subject, name);
    inspection_note(check->inspection, fault, "%s %s may not link to the kind %s; it allows: %s",
                    owner ? owner->kind->name : "level", name, target->kind->name,
                    *field->link_kinds ? field->link_kinds : "none");
}

void rule_forbidden_link(struct inspection *inspection)
{
    const struct level *level = inspection->level;
    struct target_check check = {inspection, .schema = &level->game->schema};
    links_visit(check.schema, &level->fields, check_target, &check);
    for (size_t at = 0; (check.owner = inspection_next_object(inspection, &at));) {
        check.schema = &check.owner->kind->schema;
        links_visit(check.schema, &check.owner->fields, check_target, &check);
    }
    table_clear(&check.positions);
}
