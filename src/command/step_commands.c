/* The command that steps a field of each selected object from that object's own value. */
#include "base/memory.h"
#include "command/assign.h"
#include "command/table.h"
#include "editor/field_step.h"
#include "editor/phrase.h"
#include "editor/selection.h"

/* Assigns as `set` would, so that an inherited or declared field keeps its type. */
static bool assign_value(const struct call *call, const char *name, const struct value *value,
                         struct object *object)
{
    struct buffer assignment = {0};
    struct words words = {0};
    phrase_field(&object->kind->schema, name, value, &assignment);
    bool ok = words_split(&words, buffer_text(&assignment), call->error);
    if (ok) {
        struct call setting = *call;
        setting.words = words.items;
        setting.quoted = words.quoted;
        setting.count = words.count;
        ok = assign_field(&setting, 0, object);
    }
    words_clear(&words);
    buffer_clear(&assignment);
    return ok;
}

/* Counts the object in `stepped` unless it has no such field, or one without neighbouring values.
 */
static bool step_object(const struct call *call, struct key key, char *name, size_t *stepped)
{
    const struct level *level = call->document->level;
    const struct object *old = level_object(level, key);
    const struct value *value = field_value_of(level, old, name);
    if (!value) {
        return true;
    }
    const struct field field =
        field_definition(call->document->level, &old->kind->schema, name, value);
    struct value next = field_step(&field, value, call_has(call, 1, "-1") ? -1 : 1);
    if (next.type == VALUE_NULL) {
        return true;
    }
    struct object object = object_copy(old);
    const bool ok = assign_value(call, name, &next, &object);
    history_replace_object(call->document->history, key, object);
    value_clear(&next);
    (*stepped)++;
    return ok;
}

static bool run_adjust(struct call *call)
{
    const struct keys *selected = &call->document->selected;
    char *name = text_copy(call->words[0]);
    size_t stepped = 0;
    bool ok = selection_may_edit(call->document, call->error);
    for (size_t i = 0; ok && i < selected->count; i++) {
        ok = step_object(call, selected->items[i], name, &stepped);
    }
    if (ok && stepped == 0 && selected->count > 0) {
        ok = error_set(call->error, "nothing selected has a number or a choice named '%s'", name);
    }
    free(name);
    return ok;
}

const struct command step_commands[] = {
    {"adjust", "FIELD -1|1", EDITS, run_adjust,
     "Step a number or a choice of each selected object from its own value"},
    {0},
};
