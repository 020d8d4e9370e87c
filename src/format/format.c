#include "format/format.h"

#include "base/memory.h"
#include "format/stored.h"
#include "model/residue.h"

const char *format_true_path(const char *path, const struct format_options *options)
{
    return options->home ? options->home : path;
}

bool format_progress(const struct format_options *options, size_t done, size_t total,
                     struct error *error)
{
    return !options->progress || options->progress(options->progress_context, done, total) ||
           error_set(error, "cancelled");
}

void level_places_clear(struct level_places *places)
{
    for (size_t i = 0; i < places->count; i++) {
        free(places->items[i].name);
        free(places->items[i].world);
    }
    free(places->items);
    *places = (struct level_places){0};
}

struct buffer *output_add_companion(struct output *output, const char *path)
{
    struct companion *companion = ARRAY_PUSH(output->companions, output->companion_count);
    companion->path = text_copy(path);
    return &companion->bytes;
}

void output_clear(struct output *output)
{
    for (size_t i = 0; i < output->companion_count; i++) {
        free(output->companions[i].path);
        buffer_clear(&output->companions[i].bytes);
    }
    free(output->companions);
    output->companions = NULL;
    output->companion_count = 0;
    buffer_clear(&output->existing);
    buffer_clear(&output->bytes);
}

static void report_lost_residue(struct report *report, const struct value *residue, const char *own,
                                const char *sort, const char *name)
{
    for (size_t i = 0; i < residue->count; i++) {
        const struct member *part = &residue->members[i];
        if (residue_is_style(part->key) || text_equal(part->key, own) ||
            part->value.type != VALUE_MAP) {
            continue;
        }
        for (size_t j = 0; j < part->value.count; j++) {
            const char *key = part->value.members[j].key;
            const char *detail = strstr(key, ": ");
            const int length = (int)(detail ? (size_t)(detail - key) : strlen(key));
            report_add(report, NOTE_LOSS, "%s data '%.*s' of %s%s", part->key, length, key, sort,
                       name);
        }
    }
}

/* Takes `residue`. What the model has unpacked from it is lost with it. */
static void report_lost_stored(struct report *report, struct value residue, const char *own,
                               const char *sort, const char *name)
{
    report_lost_residue(report, &residue, own, sort, name);
    value_clear(&residue);
}

void output_report_foreign_residue_only(struct output *output, const struct level *level,
                                        const char *own)
{
    report_lost_stored(output->report, stored_level_residue(level), own, "the level", "");
    for (size_t i = 0; i < level->tilesets.count; i++) {
        const struct tileset *tileset = &level->tilesets.items[i];
        report_lost_stored(output->report, stored_tileset_residue(tileset), own, "tileset ",
                           tileset->name);
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        report_lost_stored(output->report, stored_layer_residue(level, layer), own, "layer ",
                           layer->name);
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        report_lost_residue(output->report, &object->residue, own,
                            "an object: ", object->kind->name);
    }
}

void output_report_foreign_residue(struct output *output, const struct level *level,
                                   const char *own)
{
    output_report_foreign_residue_only(output, level, own);
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        if (object_shape_own(object->shape)) {
            report_add(output->report, NOTE_LOSS, "the shape <%s> of an object: %s",
                       shape_type_name(object->shape->type), object->kind->name);
        }
    }
}
