/* Commands that make a link by pointing, and that follow one. `link` itself sets a field. */
#include "base/memory.h"
#include "command/table.h"
#include "command/tool_commands.h"
#include "editor/phrase.h"
#include "editor/selection.h"
#include "mode/aim.h"
#include "mode/list.h"
#include "model/effective_fields.h"
#include "model/link.h"
#include "model/object_points.h"

static const struct object *require_object(const struct call *call)
{
    tool_select_target(call->editor);
    const struct object *object = selection_first(call->document);
    if (!object) {
        error_set(call->error, "select an object first");
    }
    return object;
}

/* The names of the object's fields that hold a link, whether or not they have a target. */
static struct texts link_fields(const struct level *level, const struct object *object)
{
    const struct field_sources sources = object_field_sources(level, object);
    struct texts names = {0};
    size_t count;
    struct effective_field *fields = effective_fields(&sources, &count);
    for (size_t i = 0; i < count; i++) {
        const struct field *definition = fields[i].definition;
        if ((definition ? *definition : field_inferred(NULL, fields[i].value)).type == FIELD_LINK) {
            texts_add(&names, fields[i].name);
        }
    }
    free(fields);
    return names;
}

static void list_link_fields(struct editor *editor, const struct texts *names)
{
    struct menu *menu = list_open(editor, "Link");
    for (size_t i = 0; i < names->count; i++) {
        menu_add(menu, names->items[i], "")->command = menu_command("aim", names->items[i]);
    }
    if (editor->document->level->game->open) {
        menu_add_prompt(menu, "new link", "type the name of its field", "aim ");
    }
    menu_filter(menu);
}

static bool run_aim(struct call *call)
{
    const struct level *level = call->document->level;
    if (call->count > 1) {
        char *verb = menu_command("link", call->words[0]);
        selection_clear(call->document);
        aim_start(call->editor, menu_command(verb, call->words[1]));
        free(verb);
        return true;
    }
    const struct object *object = require_object(call);
    if (!object) {
        return false;
    }
    if (call->count > 0) {
        aim_start(call->editor, menu_command("link", call->words[0]));
        return true;
    }
    struct texts names = link_fields(level, object);
    const bool ok = names.count > 0 || level->game->open ||
                    error_set(call->error, "the kind %s has no link", object->kind->name);
    if (names.count == 1 && !level->game->open) {
        aim_start(call->editor, menu_command("link", names.items[0]));
    } else if (ok) {
        list_link_fields(call->editor, &names);
    }
    texts_clear(&names);
    return ok;
}

/* A search for the objects at the other ends of one object's links. */
struct search {
    const struct object *object;
    const char *field; /* the only one to follow, or NULL */
    struct table targets;
    bool links_back; /* the object being visited links to `object` */
};

static void note_target(void *context, const char *field, int64_t *target)
{
    struct search *search = context;
    if (!search->field || text_equal(field, search->field)) {
        table_set(&search->targets, (uint64_t)*target, 1);
    }
}

static void note_link_back(void *context, const char *field, int64_t *target)
{
    struct search *search = context;
    (void)field;
    search->links_back = search->links_back || *target == search->object->file_id;
}

/* The objects that it links to, or else those that link to it. */
static struct keys find_linked(const struct level *level, const struct object *object,
                               const char *field)
{
    struct search search = {object, field};
    struct keys all = {0};
    struct keys targets = {0};
    struct keys sources = {0};
    links_visit(&object->kind->schema, &object->fields, note_target, &search);
    level_objects(level, NULL, &all);
    for (size_t i = 0; i < all.count; i++) {
        const struct object *other = level_object(level, all.items[i]);
        search.links_back = false;
        links_visit(&other->kind->schema, &other->fields, note_link_back, &search);
        if (table_get(&search.targets, (uint64_t)other->file_id)) {
            keys_add(&targets, all.items[i]);
        } else if (search.links_back && !field) {
            keys_add(&sources, all.items[i]);
        }
    }
    table_clear(&search.targets);
    keys_clear(&all);
    const bool has_targets = targets.count > 0;
    keys_clear(has_targets ? &sources : &targets);
    return has_targets ? targets : sources;
}

static struct cell cell_of(const struct document *document, struct key key)
{
    return layer_cell_at(document_grid(document),
                         object_link_point(level_object(document->level, key)));
}

static void list_linked(struct editor *editor, const struct keys *linked)
{
    const struct document *document = editor->document;
    struct menu *menu = list_open(editor, "Follow a link");
    for (size_t i = 0; i < linked->count; i++) {
        const struct object *object = level_object(document->level, linked->items[i]);
        struct buffer command = {0};
        buffer_add_text(&command, "goto ");
        phrase_key(linked->items[i], &command);
        struct menu_item *item =
            menu_add(menu, object->kind->name, value_as_text(object_field(object, "name"), ""));
        item->command = buffer_take(&command);
        item->kind = object->kind;
        item->has_place = true;
        item->place = cell_of(document, linked->items[i]);
    }
    menu_filter(menu);
}

static bool run_follow(struct call *call)
{
    struct document *document = call->document;
    const struct object *object = require_object(call);
    if (!object) {
        return false;
    }
    struct keys linked =
        find_linked(document->level, object, call->count > 0 ? call->words[0] : NULL);
    const bool ok = linked.count > 0 ||
                    error_set(call->error, "the %s has no link to follow", object->kind->name);
    if (linked.count > 1 && call->interactive) {
        list_linked(call->editor, &linked);
    } else if (ok) {
        document_move_cursor(document, cell_of(document, linked.items[0]));
        selection_set_object(document, linked.items[0]);
    }
    keys_clear(&linked);
    return ok;
}

const struct command link_commands[] = {
    {"aim", "[OWNER] [FIELD]", ON_LEVEL, run_aim,
     "Link the selection to an object by pointing at it"},
    {"follow", "[FIELD]", ON_LEVEL, run_follow,
     "Go to the object that the selected one links to, or back along a link"},
    {0},
};
