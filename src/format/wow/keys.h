/* The keys that wowed understands in a level's Dictionary, and in each object's. */
#ifndef WOWED_FORMAT_WOW_KEYS_H
#define WOWED_FORMAT_WOW_KEYS_H

#include <stdbool.h>
#include <stddef.h>

#include "model/game.h"

/* The parts of residue; doc/wow.md gives their layout. */
#define WOW_CONTENT "wow"
#define WOW_STYLE "wow.style"
#define WOW_MACHINE "machine"

#define WOW_GENERATION "wow-generation"

#define WOW_SPAWN "spawn"
#define WOW_MUSIC "music"
#define WOW_MAIN "main"
#define WOW_BACKGROUND "background"

enum {
    /* How many containers lie around a value of the level, and of an object. */
    WOW_LEVEL_DEPTH = 1,
    WOW_OBJECT_DEPTH = 3,
    /* What each object adds to the limit on values: its own keys and fields, and a few more. */
    WOW_VALUES_PER_OBJECT = 16,
    WOW_MOST_KEYS = 64,
};

enum wow_role {
    WOW_FIELD,    /* `subject` names the field */
    WOW_POSITION, /* of the object, or of the level's spawn */
    WOW_SIZE,
    WOW_LIST,  /* of the objects whose kind is `subject` */
    WOW_LAYER, /* `subject` names it */
    WOW_MUSIC_DATA,
    WOW_MUSIC_EXTENSION,
    WOW_MUSIC_NAME,
    WOW_METADATA,       /* says what wrote the file, and when */
    WOW_MACHINE_DETAIL, /* of the machine that saved a project */
};

enum wow_presence {
    WOW_STANDARD, /* in every new file, but may be absent from an old one */
    WOW_REQUIRED, /* the game cannot do without it */
    WOW_OPTIONAL, /* only ever written because it was read */
};

struct wow_key {
    const char *name;
    enum wow_role role;
    const char *subject;
    enum wow_presence presence;
    bool of_zones;
};

/* In the order of a new export. Names are borrowed from the game. */
struct wow_keys {
    struct wow_key items[WOW_MOST_KEYS];
    size_t count;
};

/* Fields that a user's own definition of the game adds are stored under their own names. */
void wow_level_keys(const struct game *game, struct wow_keys *keys);
void wow_object_keys(const struct kind *kind, bool is_zone, struct wow_keys *keys);

/* Each gives NULL if there is none. */
const struct wow_key *wow_key_named(const struct wow_keys *keys, const char *name, size_t length);
const struct wow_key *wow_key_for(const struct wow_keys *keys, enum wow_role role,
                                  const char *subject);

/* What a new level has for a WOW_METADATA key; null if nothing. The caller clears it. */
struct value wow_default_metadata(const struct wow_key *key);

#endif
