#include "editor/inspector_rows.h"

#include "base/memory.h"
#include "editor/phrase.h"
#include "editor/selection.h"
#include "editor/sidebar_fields.h"
#include "syntax/data/words.h"

/* A row whose value is changed at the prompt, which opens with `line` in it. */
static void add_prompt_row(struct sidebar *sidebar, const char *label, const char *value,
                           const char *line)
{
    sidebar_add(sidebar, ROW_ITEM, label, value)->command = menu_command("prompt", line);
}

static void add_words(struct sidebar *sidebar, const char *words)
{
    struct buffer line = {0};
    buffer_add_text(&line, "set-text ");
    text_add_quoted(&line, words, strlen(words));
    add_prompt_row(sidebar, "text", words, buffer_text(&line));
    /* Several lines are edited at the prompt, where a line's end is spelt as an escape. */
    if (!strchr(words, '\n')) {
        sidebar->rows[sidebar->count - 1].typing =
            (struct row_typing){text_copy("set-text "), text_copy(words), TYPED_TEXT};
    }
    buffer_clear(&line);
}

static void add_shape(struct sidebar *sidebar, const struct level *level,
                      const struct object *object)
{
    const enum shape_type type = object_shape_type(object);
    if (type == OBJECT_TEXT) {
        add_words(sidebar, object_shape_words(object->shape));
    }
    /* An upright object has no field for its rotation, until this row gives it one. */
    if (level->game->open && type != OBJECT_POINT && !object_field(object, ROTATION_FIELD)) {
        sidebar_add(sidebar, ROW_ITEM, ROTATION_FIELD, "0")->typing =
            (struct row_typing){text_copy("set " ROTATION_FIELD "="), text_copy("0"), TYPED_WORD};
    }
}

/* By its number if its name would find another layer. The caller frees it. */
static char *layer_as_owner(const struct level *level, const struct layer *layer)
{
    char *word = level_layer_named(level, layer->name) == layer && !strchr(layer->name, '=')
                     ? text_format(LAYER_PREFIX "%s", layer->name)
                     : text_format(LAYER_PREFIX "#%zu", level_layer_position(level, layer->id) + 1);
    struct buffer owner = {0};
    word_write(word, &owner);
    buffer_add_char(&owner, ' ');
    free(word);
    return buffer_take(&owner);
}

static void add_layer(struct sidebar *sidebar, const struct level *level, const struct layer *layer)
{
    char *owner = layer_as_owner(level, layer);
    struct sidebar_row *row = sidebar_add(sidebar, ROW_ITEM, NULL, "+ new field");
    row->label = text_format("layer %s", layer->name);
    row->command = text_format("field-types %s", owner);
    for (size_t i = 0; i < layer->fields.count; i++) {
        const struct member *member = &layer->fields.members[i];
        struct buffer value = {0};
        struct buffer line = {0};
        field_format(NULL, &member->value, &value);
        buffer_printf(&line, "set %s", owner);
        phrase_field(&(struct schema){0}, member->key, &member->value, &line);
        add_prompt_row(sidebar, member->key, buffer_text(&value), buffer_text(&line));
        if (field_inferred(NULL, &member->value).type == FIELD_LINK) {
            char *verb = text_format("aim %s", owner);
            sidebar->rows[sidebar->count - 1].gesture = menu_command(verb, member->key);
            free(verb);
        }
        buffer_clear(&line);
        buffer_clear(&value);
    }
    free(owner);
}

void inspector_add_rows(struct sidebar *sidebar, const struct document *document, bool of_level)
{
    const struct level *level = document->level;
    const struct object *object = of_level ? NULL : selection_first(document);
    sidebar_add_fields(sidebar, document, of_level);
    if (object && document->selected.count == 1) {
        add_shape(sidebar, level, object);
    }
    if (!level->game->open) {
        return;
    }
    sidebar_add(sidebar, ROW_ITEM, "+ new field", NULL)->command =
        text_copy(object ? "field-types" : "field-types level");
    for (size_t i = level->layer_count; !object && i > 0; i--) {
        add_layer(sidebar, level, level->layers[i - 1]);
    }
}
