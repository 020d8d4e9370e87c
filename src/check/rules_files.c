/* The rule on fields that name a file. */
#include "base/file.h"
#include "check/inspection.h"
#include "model/digest.h"

enum presence { UNKNOWN, PRESENT, ABSENT };

struct file_check {
    struct inspection *inspection;
    const struct object *object; /* NULL for the level or a layer */
    const char *owner;
    /* Keyed by the digest of a path, since many objects may name one file. */
    struct table presences;
};

static bool is_absent(struct file_check *check, const char *path)
{
    const uint64_t key = digest_text(0, path);
    if (table_get(&check->presences, key) == UNKNOWN) {
        table_set(&check->presences, key, file_exists(path) ? PRESENT : ABSENT);
    }
    return table_get(&check->presences, key) == ABSENT;
}

static void check_value(struct file_check *check, const char *field, const struct value *value)
{
    if (value->type == VALUE_PATH && is_absent(check, value->bytes)) {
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
    table_clear(&check.presences);
}
