/* What a command's handler is given, and typed readers for its arguments. */
#ifndef WOWED_RUNNER_CALL_H
#define WOWED_RUNNER_CALL_H

#include <stdbool.h>
#include <stddef.h>

#include "runner/command.h"

struct call {
    struct runner *runner;
    struct editor *editor;
    /* The current document when the command began; set for an ON_LEVEL command. */
    struct document *document;
    const char *line;
    const char *const *words; /* the arguments */
    const bool *quoted;       /* for each argument, whether it ends with a closing quote */
    size_t count;
    bool force;
    bool interactive;
    const char *last_output; /* what the script's previous command printed */
    struct reply *reply;
    struct error *error;
};

/* Tells a person what was done. Scripts hear nothing. */
PRINTF_LIKE(2, 3) void call_say(const struct call *call, const char *format, ...);

/* Runs another command as part of this one. If this one EDITS, the two are one transaction. */
PRINTF_LIKE(2, 3) bool call_run(const struct call *call, const char *format, ...);

/* The same for "VERB WORD", with the word quoted as need be. */
bool call_run_word(const struct call *call, const char *verb, const char *word);

/* Whether argument `index` is there and is `word`. */
bool call_has(const struct call *call, size_t index, const char *word);

/* Leaves `out` alone if the argument is absent. */
bool call_int(const struct call *call, size_t index, int32_t low, int32_t high, int32_t *out);

/* From "yes" or "no"; the opposite of `*out` if the argument is absent. */
bool call_switch(const struct call *call, size_t index, bool *out);

/* A number of cells, a number of pixels ("40.5px"), or the cursor's cell (".", ".+3", ".-1"). */
struct coordinate {
    enum { IN_CELLS, IN_PIXELS, FROM_CURSOR } unit;
    double amount;
};

bool call_coordinate(const struct call *call, size_t index, struct coordinate *out);

/* Each reads X and Y from `index` on; an area or a box reads two such pairs. */
bool call_cell(const struct call *call, size_t index, struct cell *out);
bool call_area(const struct call *call, size_t index, struct area *out);
bool call_position(const struct call *call, size_t index, const struct kind *kind,
                   const struct layer *layer, struct point *out, struct units *units);
bool call_box(const struct call *call, size_t index, const struct layer *layer, struct box *out);

bool call_tile(const struct call *call, size_t index, struct tile *out);

/* Reads an @ID, which must be that of an object in the level. */
bool call_object_id(const struct call *call, const char *word, struct key *out);

/* The kind of that name. A game that takes any kind gains it, as a zone or not, if it is new. */
const struct kind *call_kind_or_new(const struct call *call, const char *name, bool is_zone);

/* The layer given by name, or as "#N" from the bottom; by default, the chosen tile layer. */
const struct layer *call_layer(const struct call *call, size_t index);

/* Fails if the name is empty, or belongs to a layer other than `owner`, which may be NULL. */
bool call_check_layer_name(const struct call *call, const char *name, const struct layer *owner);

/* The same for an argument that must start with LAYER_PREFIX, where it could be something else. */
const struct layer *call_prefixed_layer(const struct call *call, size_t index);

/* The chosen tile layer, if there is one and it may be edited. */
const struct layer *call_tile_layer(const struct call *call);

/* The argument with "~/" expanded. The caller frees it. */
NEVER_NULL char *call_path(const struct call *call, size_t index);

/* Adds a coordinate of `cell` relative to the cursor's, so that the command can be repeated. */
void write_from_cursor(const struct document *document, struct cell cell, struct buffer *out);

#endif
