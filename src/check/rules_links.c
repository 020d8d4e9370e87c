/* The rule on links. */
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
