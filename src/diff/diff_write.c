/* Changes as lines for a person. Each starts with +, - or ~, for added, removed or changed. */
#include <inttypes.h>

#include "base/memory.h"
#include "base/text.h"
#include "diff/describe.h"
#include "diff/diff.h"

/* Lists differences, with `lead` before the first and `separator` before the rest. */
struct edit_list {
    const char *lead, *separator;
    bool skips_place;
    struct buffer *out;
};

static void write_edit(void *context, const struct property *property,
                       const struct property_value *old, const struct property_value *new)
{
    struct edit_list *list = context;
    const bool is_place = property->member && !text_lists("anchor shape", property->name);
    if (property->class == PROPERTY_DERIVED || (list->skips_place && is_place)) {
        return;
    }
    struct buffer before = {0};
    struct buffer after = {0};
    describe_value(property, old, NULL, &before);
    describe_value(property, new, NULL, &after);
    buffer_add_text(list->out, list->lead);
    describe_property(property, list->out);
    if (text_equal(buffer_text(&before), buffer_text(&after))) {
        buffer_printf(list->out, " %s, stored another way", buffer_text(&after));
    } else {
        buffer_printf(list->out, " %s -> %s", buffer_text(&before), buffer_text(&after));
    }
    list->lead = list->separator;
    buffer_clear(&before);
    buffer_clear(&after);
}

static void write_edits(const struct change *change, struct edit_list list)
{
    properties_compare((struct subject){change->subject, change->old},
                       (struct subject){change->subject, change->new}, write_edit, &list);
}

static void write_layer_name(const char *lead, const struct level *level,
                             const struct object *object, struct buffer *out)
{
    buffer_add_text(out, lead);
    describe_word(level_layer(level, object->layer)->name, out);
}

static void write_object_edit(const struct diff *diff, const struct change *change,
                              struct buffer *out)
{
    const struct object *old = change->old;
    const struct object *new = change->new;
    const bool resized =
        !point_equal(old->size, new->size) || !units_equal(old->size_units, new->size_units);
    const char *lead = ": ";
    if (resized || !point_equal(old->position, new->position) ||
        !units_equal(old->position_units, new->position_units)) {
        buffer_add_text(out, resized ? ": resized, now at " : ": moved to ");
        describe_place(diff->new, new, out);
        lead = "; ";
    }
    if (change_crosses_layers(diff, change)) {
        buffer_add_text(out, lead);
        write_layer_name("layer ", diff->old, old, out);
        write_layer_name(" -> ", diff->new, new, out);
        lead = "; ";
    }
    write_edits(change, (struct edit_list){lead, "; ", true, out});
}

static void write_subject(const struct diff *diff, const struct change *change, struct buffer *out)
{
    const bool edited = change->old && change->new;
    const void *instance = change_instance(change);
    const struct tileset *tileset = instance;
    const struct layer *layer = instance;
    buffer_add_text(out, edited ? "~ " : change->new ? "+ " : "- ");
    switch (change->subject) {
    case SUBJECT_LEVEL:
        write_edits(change, (struct edit_list){"level: ", "\n~ level: ", false, out});
        return;
    case SUBJECT_TILESET:
        buffer_printf(out, "tileset %" PRId32 " ", tileset->source);
        describe_word(tileset->name, out);
        break;
    case SUBJECT_LAYER:
        buffer_add_text(out, "layer ");
        describe_word(layer->name, out);
        break;
    case SUBJECT_OBJECT:
        describe_object(change->old ? diff->old : diff->new, instance, out);
        if (edited) {
            write_object_edit(diff, change, out);
        } else {
            describe_properties((struct subject){SUBJECT_OBJECT, instance}, NULL, out);
        }
        return;
    }
    if (edited) {
        write_edits(change, (struct edit_list){": ", "; ", false, out});
    }
}

static void write_tiles(const struct diff *diff, const struct change *change, struct buffer *out)
{
    const struct changed_area *changed = &diff->areas[change->area];
    const struct layer *layer = change->new ? change->new : change->old;
    const size_t cells = changed_area_cells(changed);
    const size_t counts[] = {changed->added, changed->removed, changed->replaced};
    static const char *const verbs[] = {"added", "removed", "replaced"};
    buffer_add_text(out, cells == changed->added ? "+ " : cells == changed->removed ? "- " : "~ ");
    buffer_printf(out, "tile%s on ", text_plural(cells));
    describe_word(layer->name, out);
    buffer_add_text(out, " at ");
    describe_area(changed->area, out);
    const char *lead = ": ";
    for (size_t i = 0; cells > 1 && i < COUNT_OF(counts); i++) {
        if (counts[i] > 0) {
            buffer_printf(out, "%s%zu %s", lead, counts[i], verbs[i]);
            lead = ", ";
        }
    }
    if (changed->uniform) {
        buffer_add_text(out, lead);
        describe_tile(diff->old, changed->old_tile, out);
        buffer_add_text(out, " -> ");
        describe_tile(diff->new, changed->new_tile, out);
    }
}

static void write_order(const struct diff *diff, const struct change *change, struct buffer *out)
{
    const struct object *object = change->new;
    buffer_add_text(out, "~ order of ");
    if (change->subject == SUBJECT_OBJECT) {
        describe_word(object->kind->name, out);
        write_layer_name(" objects on ", diff->new, object, out);
        return;
    }
    buffer_add_text(out, "layers, from the bottom:");
    for (size_t i = 0; i < diff->new->layer_count; i++) {
        buffer_add_char(out, ' ');
        describe_word(diff->new->layers[i]->name, out);
    }
}

void change_write(const struct diff *diff, const struct change *change, struct buffer *out)
{
    switch (change->type) {
    case CHANGE_GAME:
        buffer_add_text(out, "~ game: ");
        describe_word(diff->old->game->name, out);
        buffer_add_text(out, " -> ");
        describe_word(diff->new->game->name, out);
        break;
    case CHANGE_SUBJECT:
        write_subject(diff, change, out);
        break;
    case CHANGE_TILES:
        write_tiles(diff, change, out);
        break;
    case CHANGE_ORDER:
        write_order(diff, change, out);
        break;
    }
    buffer_add_char(out, '\n');
}
