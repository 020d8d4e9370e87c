/* Commands that change the fields or the kind of the selected objects. */
#include "base/memory.h"
#include "command/assign.h"
#include "command/table.h"
#include "editor/field_step.h"
#include "editor/field_types.h"
#include "editor/phrase.h"
#include "editor/selection.h"
#include "mode/list.h"
#include "model/link.h"

/* What a command's first argument says that it acts on. */
struct subject {
    bool is_selection;
    struct field_owner owner; /* the fields' owner; unused if `is_selection` */
    size_t first;             /* the index of the first argument after any that names the subject */
};

/* Reads "level" or "layer:NAME" if more than `fewest` arguments leave room for one. */
static bool read_subject(const struct call *call, size_t fewest, struct subject *out)
{
    const char *word = call->count > fewest ? call->words[0] : "";
    *out = (struct subject){.first = 1};
    if (text_equal_nocase(word, "level")) {
        return true;
    }
    if (!text_starts_with(word, LAYER_PREFIX) || strchr(word, '=')) {
        *out = (struct subject){.is_selection = true};
        return selection_may_edit(call->document, call->error);
    }
    const struct layer *layer = call_prefixed_layer(call, 0);
    out->owner.layer = layer ? layer->id : 0;
    return layer != NULL;
}

static size_t count_owners(const struct call *call, const struct subject *subject)
{
    return subject->is_selection ? call->document->selected.count : 1;
}

static struct field_owner owner_at(const struct call *call, const struct subject *subject,
                                   size_t index)
{
    return subject->is_selection ? (struct field_owner){call->document->selected.items[index]}
                                 : subject->owner;
}

static bool any_selected_has_field(const struct document *document, const char *name)
{
    for (size_t i = 0; i < document->selected.count; i++) {
        const struct object *object = level_object(document->level, document->selected.items[i]);
        if (assign_knows(document->level, object, name)) {
            return true;
        }
    }
    return false;
}

/* In a mixed selection, a field goes to the objects that have it. */
static bool set_on_selection(const struct call *call, size_t index)
{
    struct document *document = call->document;
    char *name = assign_name(call, index);
    const bool known = name && any_selected_has_field(document, name);
    bool ok = name != NULL;
    for (size_t i = 0; ok && i < document->selected.count; i++) {
        const struct key key = document->selected.items[i];
        if (!known || assign_knows(document->level, level_object(document->level, key), name)) {
            ok = assign_in_level(call, index, (struct field_owner){key});
        }
    }
    free(name);
    return ok;
}

static bool run_set(struct call *call)
{
    struct subject subject;
    bool ok = read_subject(call, 0, &subject);
    if (ok && subject.first == call->count) {
        return error_set(call->error, "expected: set %s FIELD=VALUE...", call->words[0]);
    }
    for (size_t i = subject.first; ok && i < call->count; i++) {
        ok = subject.is_selection ? set_on_selection(call, i)
                                  : assign_in_level(call, i, subject.owner);
    }
    return ok;
}

static bool unset_on_selection(const struct call *call, const char *name)
{
    struct document *document = call->document;
    const bool known = any_selected_has_field(document, name);
    bool ok = true;
    for (size_t i = 0; ok && i < document->selected.count; i++) {
        const struct key key = document->selected.items[i];
        if (!known || assign_knows(document->level, level_object(document->level, key), name)) {
            ok = unassign_in_level(call, name, (struct field_owner){key});
        }
    }
    return ok;
}

static bool run_unset(struct call *call)
{
    struct subject subject;
    bool ok = read_subject(call, 1, &subject);
    for (size_t i = subject.first; ok && i < call->count; i++) {
        ok = subject.is_selection ? unset_on_selection(call, call->words[i])
                                  : unassign_in_level(call, call->words[i], subject.owner);
    }
    return ok;
}

/* The id in the file of the object that `word` names, which is given one if it has none. */
static bool link_target(const struct call *call, const char *word, int64_t *id)
{
    const struct level *level = call->document->level;
    struct key key;
    if (!call_object_id(call, word, &key)) {
        return false;
    }
    const struct object *target = level_object(level, key);
    *id = target->file_id;
    if (*id <= NO_TARGET) {
        struct object named = object_copy(target);
        *id = level_unused_id(level);
        named.file_id = *id;
        history_replace_object(call->document->history, key, named);
    }
    return true;
}

static bool link_owners(const struct call *call, const struct subject *subject, const char *name,
                        const char *target_word)
{
    int64_t target = NO_TARGET;
    bool ok = text_equal_nocase(target_word, "none") || link_target(call, target_word, &target);
    for (size_t i = 0; ok && i < count_owners(call, subject); i++) {
        ok = assign_link(call, name, target, owner_at(call, subject, i));
    }
    return ok;
}

static bool run_link(struct call *call)
{
    struct subject subject;
    if (!read_subject(call, 2, &subject)) {
        return false;
    }
    if (call->count != subject.first + 2) {
        return error_set(call->error, "expected: link FIELD @ID");
    }
    return link_owners(call, &subject, call->words[subject.first], call->words[subject.first + 1]);
}

/* Adds the field that argument `index` names, with the value `blank` unless it gives another. */
static bool add_field(const struct call *call, const struct subject *subject, size_t index,
                      const struct value *blank)
{
    const char *word = call->words[index];
    const char *equals = strchr(word, '=');
    char *name = memory_copy(word, strcspn(word, "="));
    const bool names_target =
        equals && equals[1] == '@' && field_inferred(name, blank).type == FIELD_LINK;
    bool ok = *name || error_set(call->error, "expected the name of a field, not '%s'", word);
    for (size_t i = 0; ok && i < count_owners(call, subject); i++) {
        const struct field_owner owner = owner_at(call, subject, i);
        ok = assign_new(call, name, blank, owner) &&
             (!equals || names_target || assign_in_level(call, index, owner));
    }
    ok = ok && (!names_target || link_owners(call, subject, name, equals + 1));
    free(name);
    return ok;
}

static bool run_add_field(struct call *call)
{
    struct subject subject;
    struct value blank;
    if (!read_subject(call, 2, &subject) ||
        !field_types_blank(call->document->level, call->words[subject.first], &blank,
                           call->error)) {
        return false;
    }
    bool ok = true;
    for (size_t i = subject.first + 1; ok && i < call->count; i++) {
        ok = add_field(call, &subject, i, &blank);
    }
    value_clear(&blank);
    return ok;
}

/* Each item leads to the prompt, where the field's name is typed. */
static bool run_field_types(struct call *call)
{
    struct texts types = {0};
    char *verb =
        call->count > 0 ? menu_command("add-field", call->words[0]) : text_copy("add-field");
    struct menu *menu = list_open(call->editor, "New field: choose its type, then type NAME=VALUE");
    field_types_list(call->document->level, &types);
    for (size_t i = 0; i < types.count; i++) {
        char *command = menu_command(verb, types.items[i]);
        char *typed = text_format("%s ", command);
        menu_add_prompt(menu, types.items[i], "", typed);
        free(typed);
        free(command);
    }
    menu_filter(menu);
    texts_clear(&types);
    free(verb);
    return true;
}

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

/* Drops the fields that the old kind defines and that the new one lacks or would refuse. */
static void drop_unfit_fields(const struct call *call, const struct kind *kind,
                              struct object *object)
{
    const struct schema *old_schema = &object->kind->schema;
    for (size_t i = 0; i < old_schema->count; i++) {
        const struct field *old = &old_schema->fields[i];
        const struct field *field = schema_find_exact(&kind->schema, old->name);
        const struct value *value = map_get(&object->fields, old->name);
        struct error ignored;
        if (!value || (field && field->type == old->type && field_check(field, value, &ignored))) {
            continue;
        }
        if (!value_equal(value, &old->fallback)) {
            report_add(&call->reply->report, NOTE_WARNING,
                       "dropped the field '%s', which does not fit the kind %s", old->name,
                       kind->name);
        }
        map_remove(&object->fields, old->name);
    }
}

/* Gives the object the new kind's size and anchor, on the cell or in the box where it was. */
static void take_kind_geometry(const struct kind *kind, const struct layer *layer,
                               struct object *object)
{
    const struct box box = object_box(object);
    const bool is_boxed = object_is_boxed(object);
    struct cell cell;
    const bool is_on_cell = object_on_cell(object, layer, &cell);
    object->anchor = kind->anchor;
    if (is_boxed) {
        object_set_box(object, box);
        return;
    }
    object->size = kind->size;
    if (is_on_cell) {
        object->position = kind_position_on(kind, layer, cell);
    }
}

static bool is_only_spawn(const struct level *level, const struct object *object)
{
    if (object->kind->role != ROLE_SPAWN) {
        return false;
    }
    struct keys spawns = {0};
    level_objects(level, object->kind, &spawns);
    const bool is_only = spawns.count == 1;
    keys_clear(&spawns);
    return is_only;
}

static bool change_kind(const struct call *call, struct key key, const struct kind *kind)
{
    const struct level *level = call->document->level;
    const struct object *old = level_object(level, key);
    if (old->kind == kind) {
        return true;
    }
    if (is_only_spawn(level, old)) {
        return error_set(call->error, "a level needs its spawn");
    }
    if (kind->defined && kind->is_zone != old->kind->is_zone && kind->size.x == 0) {
        return error_set(call->error, "%s cannot become %s, since only one of them is a zone",
                         old->kind->name, kind->name);
    }
    if (!check_room_for_kind(level, kind, call->error)) {
        return false;
    }
    struct object object = object_copy(old);
    drop_unfit_fields(call, kind, &object);
    if (kind->defined && !object.shape) {
        take_kind_geometry(kind, level_layer(level, object.layer), &object);
    }
    object.kind = kind;
    history_replace_object(call->document->history, key, object);
    return true;
}

static bool run_change_kind(struct call *call)
{
    struct document *document = call->document;
    if (!selection_may_edit(document, call->error)) {
        return false;
    }
    const struct object *first = selection_first(document);
    const struct kind *kind =
        call_kind_or_new(call, call->words[0], first && object_is_zone(first));
    bool ok = kind != NULL;
    for (size_t i = 0; ok && i < document->selected.count; i++) {
        ok = change_kind(call, document->selected.items[i], kind);
    }
    return ok;
}

const struct command field_commands[] = {
    {"set", "FIELD=VALUE...", EDITS, run_set,
     "Set fields of the selection; 'set level ...' and 'set layer:NAME ...' too"},
    {"unset", "FIELD...", EDITS, run_unset,
     "Remove fields, so that any default applies; 'unset level ...' too"},
    {"add-field", "TYPE FIELD=VALUE...", EDITS, run_add_field,
     "Add a typed property to the selection; 'level' or 'layer:NAME' may come first"},
    {"field-types", "[OWNER]", ON_LEVEL, run_field_types,
     "List the types that a new property can have, to add one"},
    {"link", "[OWNER] FIELD @ID", EDITS, run_link,
     "Point a field of the selection, 'level' or 'layer:NAME' at an object, or at none"},
    {"change-kind", "KIND", EDITS, run_change_kind, "Make the selected objects another kind"},
    {"adjust", "FIELD -1|1", EDITS, run_adjust,
     "Step a number or a choice of each selected object from its own value"},
    {0},
};
