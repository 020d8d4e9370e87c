/* Private to format/game/: the state and the steps of reading a .game file. */
#ifndef WOWED_FORMAT_GAME_DEFINITION_H
#define WOWED_FORMAT_GAME_DEFINITION_H

#include "model/game.h"
#include "syntax/data/data_value.h"
#include "syntax/data/words.h"

struct definition {
    struct game *game;
    const char *folder;
    struct words words; /* scratch */
    struct error *error;
};

/* Leaves `out` alone if the node lacks the key. */
void definition_text(const struct data_entry *node, const char *key, char **out);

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
