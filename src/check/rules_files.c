/* The rule on fields that name a file. */
#include "check/inspection.h"
#include "model/digest.h"

struct file_check {
    struct inspection *inspection;
    const struct object *object; /* NULL for the level or a layer */
    const char *owner;
};

static void check_value(struct file_check *check, const char *field, const struct value *value)
{
    if (value->type == VALUE_PATH && inspection_file_is_missing(check->inspection, value->bytes)) {
        struct fault fault =
            check->object ? fault_of(check->inspection, check->object) : (struct fault){0};
        fault.subject = digest_text(digest_text(fault.subject, field), value->bytes);
        inspection_note(check->inspection, fault, "%s %s names '%s', which does not exist",
                        check->owner, field, value->tag ? value->tag : value->bytes);
    }
    for (size_t i = 0; value_child(value, i); i++) {
        check_value(check, field, value_child(value, i));
    }
}

static void check_fields(struct file_check *check, const char *owner, const struct value *fields)
{
    check->owner = owner;
    for (size_t i = 0; i < fields->count; i++) {
        check_value(check, fields->members[i].key, &fields->members[i].value);
    }
}

void rule_missing_file(struct inspection *inspection)
{
    const struct level *level = inspection->level;
    struct file_check check = {inspection};
    check_fields(&check, "level", &level->fields);
    for (size_t i = 0; i < level->layer_count; i++) {
        check_fields(&check, level->layers[i]->name, &level->layers[i]->fields);
    }
    for (size_t at = 0; (check.object = inspection_next_object(inspection, &at));) {
        check_fields(&check, check.object->kind->name, &check.object->fields);
    }
}
