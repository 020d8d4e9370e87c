/* The members of each JSON object, which reading and writing share; see format/spelling.h. */
#ifndef WOWED_FORMAT_OGMO_ENCODE_H
#define WOWED_FORMAT_OGMO_ENCODE_H

#include "base/report.h"
#include "format/ogmo/entity_template.h"
#include "format/ogmo/project.h"
#include "format/ogmo/style.h"
#include "model/level.h"

/* The settings that apply to a whole level file. Everything is borrowed. */
struct ogmo_context {
    const struct level *level;
    const struct value *project; /* NULL without one */
    const char *version;         /* the version of Ogmo; "" if the level gives none */
    bool modern;                 /* the version is 3.4.0 or later */
    bool radians;                /* the unit of entities' angles, and of decals' if modern */
    const char *folder;          /* the folder of the level's file */
    struct report *report;       /* may be NULL */
    bool recording_spelling;     /* a reader is comparing its file with what would be written */
    bool unchecked;              /* something was written that might not read back */
};

struct ogmo_context ogmo_context_of(const struct level *level, const char *folder,
                                    struct report *report);

/* How many of the file's units of angle make a degree. */
double ogmo_angle_unit(const struct ogmo_context *context, bool of_decals);

/* The "ogmoVersion" of a level whose style names none. `project` may be NULL. */
const char *ogmo_default_version(const struct value *project);

/* How one layer is written. */
struct ogmo_layer {
    const struct layer *layer;
    const struct layer *declared;        /* the same layer in the project; may be NULL */
    const struct value *template;        /* the layer's JSON in the project; may be NULL */
    const struct layer_payload *payload; /* NULL for an opaque layer */
    int32_t source;                      /* the source of the tiles that the layer can hold */
    int32_t columns, rows; /* cells from the layer's offset to the right and bottom edges */
    bool has_flags;        /* whether the layer needs a list of tile flips */
};

/* The caller sets `has_flags`. */
struct ogmo_layer ogmo_layer_of(const struct ogmo_context *context, const struct layer *layer);

/* Fails if the level's size is not one that Ogmo can have, or its layers pass LIMIT_CELLS. */
bool encode_check_size(const struct level *level, struct error *error);

/* Without a project, the template holds only what was inferred from the first such entity. */
struct entity_template template_of_entity(const struct ogmo_context *context,
                                          const struct kind *kind);

/* The name that an entity of this kind has in a file. */
const char *encode_entity_name(const struct kind *kind);

/* Each result borrows from the level. "layers" and payloads are null: the writer streams those. */
struct spelling encode_level(struct ogmo_context *context);
struct spelling encode_layer(const struct ogmo_context *context,
                             const struct ogmo_layer *ogmo_layer);

/* An entity or a decal; the template says which. */
struct spelling encode_object(struct ogmo_context *context, const struct entity_template *template,
                              const struct object *object, int64_t id);

struct spelling encode_values(struct ogmo_context *context, const struct entity_template *template,
                              const struct schema *schema, const struct value *fields);

/* Adds the member "values" to those of a level, an entity or a decal. */
void encode_put_values(struct ogmo_context *context, const struct entity_template *template,
                       const struct schema *schema, const struct value *fields,
                       const struct value *residue, struct spelling *members);

/* As spelling_apply, and notes in the context whether the result is unchecked. */
struct value encode_finish(struct ogmo_context *context, struct spelling *members,
                           const struct value *residue);

#endif
