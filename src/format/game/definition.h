/* Private to format/game/: the state and the steps of reading a .game file. */
#ifndef WOWED_FORMAT_GAME_DEFINITION_H
#define WOWED_FORMAT_GAME_DEFINITION_H

#include "model/game.h"
#include "syntax/data/data_value.h"
#include "syntax/data/words.h"

/* Limits a schema's fields, and groups, terrains and rules, as all are searched linearly. */
enum { MOST_DEFINED = 4096 };

struct definition {
    struct game *game;
    const char *folder;
    struct words words; /* a reusable work buffer */
    struct error *error;
};

/* Leaves `out` alone if the node lacks the key. */
bool definition_text(struct definition *from, const struct data_entry *node, const char *key,
                     char **out);

/* Refuses a Name that is empty. The caller frees it; NULL after an error. */
char *definition_name(struct definition *from, const struct data_entry *node);

/* Splits a value into `from->words`. A tile at its start is one word, however it is spaced. */
bool definition_words(struct definition *from, const char *text);

/* Fails at `node` if `count` things of a sort leave no room for another. */
bool definition_check_room(struct definition *from, const struct data_entry *node, size_t count,
                           size_t limit);

/* The field that the pair's value names; NULL after an error. */
const struct field *definition_find_field(struct definition *from, const struct data_entry *pair,
                                          const struct schema *schema);

/* Leaves `out` alone if `pair` is NULL. */
bool definition_tile(struct definition *from, const struct data_entry *pair, struct tile *out);

/* Sets the glyph from one or two characters; one is doubled. */
bool definition_glyph(const char *text, struct look *look, struct error *error);

/* Each reads one node of its name. */
bool definition_tileset(struct definition *from, const struct data_entry *node);
bool definition_group(struct definition *from, const struct data_entry *node);
bool definition_terrain(struct definition *from, const struct data_entry *node);
bool definition_kind(struct definition *from, const struct data_entry *node);
bool definition_movement(struct definition *from, const struct data_entry *node);
bool definition_effect(struct definition *from, const struct data_entry *node, struct kind *kind);
bool definition_field(struct definition *from, const struct data_entry *node,
                      struct schema *schema);

#endif
