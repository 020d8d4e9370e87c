/* Private to format/game/: the state and the steps of reading a .game file. */
#ifndef WOWED_FORMAT_GAME_DEFINITION_H
#define WOWED_FORMAT_GAME_DEFINITION_H

#include "model/game.h"
#include "syntax/data/data_file.h"
#include "syntax/data/words.h"

struct definition {
    struct game *game;
    const char *folder;
    struct words words; /* scratch */
    struct error *error;
};

/*
 * Checks that a node holds only the space-separated `known` keys and nodes. One that ends in "*"
 * may repeat, and one that ends in "!" is required.
 */
bool definition_check(struct definition *from, const struct data_entry *node, const char *known);

/* Each leaves `out` alone if the node lacks the key. */
void definition_text(const struct data_entry *node, const char *key, char **out);
bool definition_bool(struct definition *from, const struct data_entry *node, const char *key,
                     bool *out);
bool definition_int(struct definition *from, const struct data_entry *node, const char *key,
                    int32_t low, int32_t high, int32_t *out);
bool definition_point(struct definition *from, const struct data_entry *node, const char *key,
                      struct point *out);
bool definition_pixels(struct definition *from, const struct data_entry *node, const char *key,
                       int32_t least, int32_t *x, int32_t *y);
bool definition_colour(struct definition *from, const struct data_entry *node, const char *key,
                       colour *out);

/* Gives the index of the value among the space-separated `names`. */
bool definition_choice(struct definition *from, const struct data_entry *node, const char *key,
                       const char *names, int *out);

/* Sets the glyph from one or two characters; one is doubled. */
bool definition_glyph(const char *text, struct look *look, struct error *error);

/* Each reads one node of its name. */
bool definition_tileset(struct definition *from, const struct data_entry *node);
bool definition_group(struct definition *from, const struct data_entry *node);
bool definition_terrain(struct definition *from, const struct data_entry *node);
bool definition_kind(struct definition *from, const struct data_entry *node);
bool definition_field(struct definition *from, const struct data_entry *node,
                      struct schema *schema);

#endif
