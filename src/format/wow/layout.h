/*
 * How a Dictionary was laid out, where that differs from a new export: which keys it had, in what
 * order and with what types. It is kept as style residue, under these names:
 *
 *     absent      "camera_zoom force_light"    when the rest are in the usual order
 *     order       "&location:f64 * speed"      otherwise. "*" is the next unknown key, "&" marks a
 *                                              StringName, ":f64" a Vector2 of doubles, and
 *                                              ":typed" an Array[Dictionary]
 *     key_type, value_type                     of a typed Dictionary, as Variant type numbers
 */
#ifndef WOWED_FORMAT_WOW_LAYOUT_H
#define WOWED_FORMAT_WOW_LAYOUT_H

#include <stdint.h>

#include "base/table.h"
#include "format/wow/keys.h"
#include "syntax/godot/variant.h"

struct wow_entry {
    const struct wow_key *key; /* NULL for an unknown one */
    bool string_name;
    bool marked; /* ":f64" or ":typed" */
    bool absent; /* the file that was read lacked the key */
};

/* Noting a layout while reading. Zeroed but for `keys`, it is ready. */
struct wow_layout {
    const struct wow_keys *keys;
    uint64_t seen, string_names, marked; /* a bit for each of the keys */
    const struct wow_key **order;        /* the keys in the order read; NULL for an unknown key */
    size_t count;
    bool out_of_order;
    struct value unknown; /* a map of the unknown keys' values */
    struct table index;   /* finds a key's place in `unknown` */
};

void wow_layout_clear(struct wow_layout *layout);
bool wow_layout_has(const struct wow_layout *layout, const struct wow_key *key);

/* As in the engine, a repeated key keeps its first place and its last value. */
void wow_layout_add(struct wow_layout *layout, struct wow_entry entry);
void wow_layout_add_unknown(struct wow_layout *layout, const struct value *key, struct value value);

/* Adds nothing for a Dictionary that is laid out as a new one would be. */
void wow_layout_store(struct wow_layout *layout, const struct variant_head *head,
                      struct value *residue);

/*
 * An unknown key is kept under a name. A String is its own; any other key, and a String that could
 * be mistaken for one, is "=" and its literal. The caller clears `key`.
 */
bool wow_key_from_name(const char *name, struct value *key, struct error *error);

/* Following a layout while writing: each key comes once, even if it was absent. */
struct wow_walk {
    const struct wow_keys *keys;
    const char *order;  /* the part of the recorded key order that is still to be written */
    const char *absent; /* NULL if all that `order` does not list were */
    uint64_t seen;
    size_t next;
};

struct wow_walk wow_walk_begin(const struct wow_keys *keys, const struct value *residue);
bool wow_walk_next(struct wow_walk *walk, struct wow_entry *entry);

#endif
