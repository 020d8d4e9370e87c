/* Rules on whether a level's fields and objects are well formed. */
#include <inttypes.h>

#include "base/memory.h"
#include "check/inspection.h"
#include "model/digest.h"
#include "model/residue.h"

/* Checks the values of an object's fields, or of the level's own if `object` is NULL. */
static void check_fields(struct inspection *inspection, const struct object *object)
{
    const struct level *level = inspection->level;
    const struct schema *schema = object ? &object->kind->schema : &level->game->schema;
    for (size_t i = 0; i < schema->count && may_continue(&inspection->cancel, WORK_STEP); i++) {
        const struct field *field = &schema->fields[i];
        const struct value *value = map_get(object ? &object->fields : &level->fields, field->name);
        struct error error;
        if (value && !field_check(field, value, &error)) {
            struct fault fault = object ? fault_of(inspection, object) : (struct fault){0};
            fault.subject = (uintptr_t)field;
            inspection_note(inspection, fault, "%s %s: %s", object ? object->kind->name : "level",
                            field->name, error.message);
        }
    }
}

void rule_field_range(struct inspection *inspection)
{
    check_fields(inspection, NULL);
    const struct object *object;
    for (size_t at = 0; (object = inspection_next_object(inspection, &at));) {
        check_fields(inspection, object);
    }
}

/* Digests what is compared of an object, or returns 0 to leave the object out. */
typedef uint64_t object_digest(const struct object *object);

struct digest_entry {
    uint64_t digest;
    size_t position;
};

struct bucket {
    struct digest_entry *items;
    size_t count;
};

/*
 * Calls `note` on each object whose digest an earlier one has. Digests are first sorted into
 * buckets, since one table for all would outgrow the cache, and would grow in steps too long to
 * interrupt.
 */
static void find_repeats(struct inspection *inspection, object_digest *digest_of,
                         void (*note)(struct inspection *, const struct object *))
{
    enum { BUCKET_SIZE = 4096 };
    const size_t bucket_count = inspection->level->objects.count / BUCKET_SIZE + 1;
    struct bucket *buckets = memory_new(bucket_count, sizeof *buckets);
    const struct object *object;
    for (size_t at = 0; (object = inspection_next_object(inspection, &at));) {
        const uint64_t digest = digest_of(object);
        struct bucket *bucket = &buckets[digest % bucket_count];
        if (digest != 0) {
            *ARRAY_PUSH(bucket->items, bucket->count) = (struct digest_entry){digest, at - 1};
        }
    }
    for (struct bucket *bucket = buckets; bucket < buckets + bucket_count; bucket++) {
        struct table seen = {0};
        for (size_t i = 0; i < bucket->count && may_continue(&inspection->cancel, WORK_STEP); i++) {
            if (table_increment(&seen, bucket->items[i].digest) > 1) {
                note(inspection, level_object_at(inspection->level, bucket->items[i].position));
            }
        }
        table_clear(&seen);
        free(bucket->items);
    }
    free(buckets);
}

static uint64_t digest_place(const struct object *object)
{
    const uint64_t sort = digest_number(object->layer, (uintptr_t)object->kind);
    return digest_point(digest_point(sort, object->position), object->size);
}

static void note_duplicate(struct inspection *inspection, const struct object *object)
{
    inspection_note(inspection, fault_of(inspection, object), "%s lies exactly on top of another",
                    object->kind->name);
}

void rule_duplicate(struct inspection *inspection)
{
    find_repeats(inspection, digest_place, note_duplicate);
}

static uint64_t digest_id(const struct object *object)
{
    return object->file_id == NO_FILE_ID ? 0 : digest_number(0, (uint64_t)object->file_id);
}

static uint64_t digest_id_in_layer(const struct object *object)
{
    return object->file_id == NO_FILE_ID ? 0 : digest_number(digest_id(object), object->layer);
}

static void note_repeated_id(struct inspection *inspection, const struct object *object)
{
    struct fault fault = fault_of(inspection, object);
    fault.subject = 0;
    inspection_note(inspection, fault, "%s has the id %" PRId64 ", which another object has too",
                    object->kind->name, object->file_id);
}

void rule_duplicate_id(struct inspection *inspection)
{
    find_repeats(inspection, digest_id_in_layer, note_repeated_id);
}

void rule_duplicate_id_anywhere(struct inspection *inspection)
{
    find_repeats(inspection, digest_id, note_repeated_id);
}

void rule_over_limit(struct inspection *inspection)
{
    struct table counts = {0};
    const struct object *object;
    for (size_t at = 0; (object = inspection_next_object(inspection, &at));) {
        const struct kind *kind = object->kind;
        if (kind->limit > 0 && table_increment(&counts, (uintptr_t)kind) > kind->limit) {
            inspection_note(inspection, fault_of(inspection, object),
                            "%s is over the limit of %zu to a level", kind->name, kind->limit);
        }
    }
    table_clear(&counts);
}

void rule_old_generation(struct inspection *inspection)
{
    const char *reason = value_as_text(
        residue_get(&inspection->level->residue, RESIDUE_AS_READ, "old-generation"), NULL);
    if (reason) {
        inspection_note(inspection, (struct fault){0}, "%s", reason);
    }
}

/* Files may hold one yes-or-no field both as a bool and as a number. */
static bool is_true(const struct value *value)
{
    return value_as_bool(value, value_as_int(value, 0) != 0);
}

static bool has_value(const struct field *field, const struct value *fields,
                      const struct value *wanted)
{
    const struct value *own = map_get(fields, field->name);
    const struct value *value = own ? own : &field->fallback;
    return field->type == FIELD_BOOL ? is_true(value) == is_true(wanted)
                                     : value_equal(value, wanted);
}

bool rule_on_field(struct inspection *inspection, const struct rule *rule, struct error *error)
{
    const struct level *level = inspection->level;
    const struct kind *kind = rule->kind ? game_require_kind(level->game, rule->kind, error) : NULL;
    if (rule->kind && !kind) {
        return false;
    }
    const struct field *field =
        schema_find(kind ? &kind->schema : &level->game->schema, rule->field);
    const char *typed = rule->value ? rule->value : "";
    if (!field) {
        return error_set(error, "there is no field '%s'", rule->field);
    }
    if (field->type == FIELD_ATTACHMENT && *typed) {
        return error_set(error, "a file can only be tested for being empty");
    }
    struct value wanted;
    if (!field_parse(field, typed, NULL, &wanted, error)) {
        return false;
    }
    const char *verb = rule->unless ? "lacks" : "has";
    if (!kind && has_value(field, &level->fields, &wanted) != rule->unless) {
        inspection_note(inspection, (struct fault){0}, "the level %s %s=%s", verb, field->name,
                        typed);
    }
    const struct object *object;
    for (size_t at = 0; kind && (object = inspection_next_object(inspection, &at));) {
        if (object->kind == kind && has_value(field, &object->fields, &wanted) != rule->unless) {
            inspection_note(inspection, fault_of(inspection, object), "%s %s %s=%s", kind->name,
                            verb, field->name, typed);
        }
    }
    value_clear(&wanted);
    return true;
}
