#include "format/ogmo/write.h"

#include "base/limits.h"
#include "base/memory.h"
#include "format/ogmo/cells.h"
#include "format/ogmo/layout.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/read.h"

struct writer {
    struct ogmo_context context;
    struct keys *objects; /* each layer's objects, in file order */
    const struct format_options *options;
    struct error *error;
};

static int64_t first_free_id(const struct level *level, const struct keys *objects)
{
    int64_t highest = -1;
    for (size_t i = 0; i < objects->count; i++) {
        highest = MAX(highest, level_object(level, objects->items[i])->file_id);
    }
    return MIN(highest, INT64_MAX - (int64_t)LIMIT_OBJECTS - 1) + 1;
}

/*
 * Finds the template that the kind is written with. Returns false for an entity on a layer of
 * decals, or a decal on a layer of entities.
 */
static bool find_template(const struct ogmo_context *context, const struct ogmo_layer *ogmo_layer,
                          const struct kind *kind, struct entity_template *template)
{
    const struct value *json = project_kind_template(kind);
    const bool is_decal =
        json ? payload_of_template(json) != NULL : text_equal(kind->name, DECAL_KIND);
    if (ogmo_layer->payload->type == PAYLOAD_DECALS) {
        *template = (struct entity_template){decal_builtins, json};
        return is_decal;
    }
    *template = template_of_entity(context, kind);
    return !is_decal || (!json && template->json); /* an entity may be called "decal" */
}

static void report_object(const struct ogmo_context *context,
                          const struct entity_template *template, const struct object *object)
{
    if (template->builtins == decal_builtins && object_is_boxed(object)) {
        report_add(context->report, NOTE_LOSS, "the size of a decal; use scaleX and scaleY");
    }
    if (template->builtins == entity_builtins && !template->json) {
        report_add(context->report, NOTE_WARNING,
                   "no _eid is known for entities '%s', so Ogmo would drop them",
                   object->kind->name);
    }
}

static bool write_objects(struct writer *writer, const struct ogmo_layer *ogmo_layer,
                          const struct json_stream *parent)
{
    struct ogmo_context *context = &writer->context;
    const struct keys *keys =
        &writer->objects[level_layer_position(context->level, ogmo_layer->layer->id)];
    struct json_stream list = json_open('[', true, parent->layout, parent->depth + 1, parent->out);
    int64_t free_id = first_free_id(context->level, keys);
    for (size_t i = 0; i < keys->count; i++) {
        const struct object *object = level_object(context->level, keys->items[i]);
        struct entity_template template;
        if (!find_template(context, ogmo_layer, object->kind, &template)) {
            report_add(context->report, NOTE_LOSS, "an object '%s' on layer '%s', which holds %s",
                       object->kind->name, ogmo_layer->layer->name, ogmo_layer->payload->key);
            continue;
        }
        report_object(context, &template, object);
        const int64_t id = object->file_id >= 0 ? object->file_id : free_id++;
        context->unchecked |= id > INT32_MAX || *object->kind->name == '\0';
        struct spelling members = encode_object(context, &template, object, id);
        struct value json = encode_finish(context, &members, &object->residue);
        json_next(&list, NULL);
        json_write(&json, list.layout, list.depth + 1, list.out);
        value_clear(&json);
        if (!cells_check_length(list.out, writer->error) ||
            !format_progress(writer->options, i, keys->count, writer->error)) {
            return false;
        }
    }
    json_close(&list);
    return true;
}

static bool write_layer_member(struct writer *writer, const struct ogmo_layer *ogmo_layer,
                               const struct member *member, const struct json_stream *parent)
{
    const struct layer_payload *payload = ogmo_layer->payload;
    const bool is_payload = payload && text_equal(member->key, payload->key);
    const bool is_flags = payload && payload->type == PAYLOAD_TILES &&
                          text_equal(member->key, payload_flags_key(ogmo_layer->payload));
    if (is_payload && ogmo_layer->layer->type == LAYER_OBJECTS) {
        return write_objects(writer, ogmo_layer, parent);
    }
    if (is_payload || is_flags) {
        return cells_write(&writer->context, ogmo_layer, is_flags, parent, writer->options,
                           writer->error);
    }
    json_write(&member->value, parent->layout, parent->depth + 1, parent->out);
    return true;
}

static bool write_layer(struct writer *writer, const struct layer *layer, struct json_stream *list)
{
    struct ogmo_context *context = &writer->context;
    const struct value *style = ogmo_style(&layer->residue);
    if (lenient_flag(style, "absent") && layer->grid.count == 0 && layer->object_count == 0) {
        return true;
    }
    struct ogmo_layer ogmo_layer = ogmo_layer_of(context, layer);
    if (layer->type == LAYER_TILES) {
        cells_check(context, &ogmo_layer);
    }
    if (layer->hidden) {
        report_add(context->report, NOTE_LOSS, "that layer '%s' is hidden", layer->name);
    }
    if (!ogmo_layer.declared && !map_get(style, "_eid")) {
        report_add(context->report, NOTE_WARNING,
                   "no _eid is known for layer '%s', so Ogmo would drop it", layer->name);
    }
    struct spelling members = encode_layer(context, &ogmo_layer);
    struct value json = encode_finish(context, &members, &layer->residue);
    json_next(list, NULL);
    struct json_stream stream = json_open('{', true, list->layout, list->depth + 1, list->out);
    bool ok = true;
    for (size_t i = 0; ok && i < json.count; i++) {
        json_next(&stream, json.members[i].key);
        ok = write_layer_member(writer, &ogmo_layer, &json.members[i], &stream);
    }
    json_close(&stream);
    value_clear(&json);
    return ok;
}

static bool write_layers(struct writer *writer, const struct json_stream *parent)
{
    const struct level *level = writer->context.level;
    struct keys all = {0};
    writer->objects = memory_new(level->layer_count, sizeof *writer->objects);
    level_objects(level, NULL, &all);
    for (size_t i = 0; i < all.count; i++) {
        const uint32_t layer = level_object(level, all.items[i])->layer;
        keys_add(&writer->objects[level_layer_position(level, layer)], all.items[i]);
    }
    keys_clear(&all);

    struct json_stream list = json_open('[', true, parent->layout, parent->depth + 1, parent->out);
    bool ok = true;
    for (size_t i = level->layer_count; i > 0; i--) {
        ok = ok && write_layer(writer, level->layers[i - 1], &list);
        keys_clear(&writer->objects[i - 1]);
    }
    json_close(&list);
    free(writer->objects);
    return ok;
}

/* Residue may have been edited by hand, and must not make a file that cannot be opened again. */
static bool read_back(const struct level *level, struct output *output, struct error *error)
{
    const struct format_options options = {.alone = true};
    struct input input = {.path = output->path, .folder = output->folder, .options = &options};
    const struct value *project = project_of(level->game);
    struct json *json = json_parse(&output->bytes, error);
    struct game *game = NULL;
    if (json) {
        game = project ? project_to_game(project, level->game->path, NULL, error) : game_new("");
    }
    struct level *again = game ? ogmo_read_level(json, game, &input, error) : NULL;
    const bool ok = again != NULL;
    level_free(again);
    free(json);
    return ok || error_within(error, "the level would not open again");
}

bool ogmo_write_level(const struct level *level, struct output *output, struct error *error)
{
    if (!encode_check_size(level, error)) {
        return false;
    }
    struct writer writer = {
        .context = ogmo_context_of(level, output->folder, output->report),
        .options = output->options,
        .error = error,
    };
    struct spelling members = encode_level(&writer.context);
    struct value json = encode_finish(&writer.context, &members, &level->residue);
    struct json_stream stream = json_open('{', true, layout_begin(level), 0, &output->bytes);
    bool ok = true;
    for (size_t i = 0; ok && i < json.count; i++) {
        json_next(&stream, json.members[i].key);
        if (text_equal(json.members[i].key, "layers")) {
            ok = write_layers(&writer, &stream);
        } else {
            json_write(&json.members[i].value, stream.layout, 1, stream.out);
        }
    }
    json_close(&stream);
    value_clear(&json);
    layout_finish(level, &output->bytes);
    return ok && cells_check_length(&output->bytes, error) &&
           (!writer.context.unchecked || read_back(level, output, error));
}
