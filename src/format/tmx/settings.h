/*
 * Private to format/tmx/: attributes that are members of a level, tileset or layer. Once unpacked,
 * an attribute's text stays among the spellings, and is used again while it means the same.
 */
#ifndef WOWED_FORMAT_TMX_SETTINGS_H
#define WOWED_FORMAT_TMX_SETTINGS_H

#include "format/tmx/residue.h"

/* Tables for a struct projection, a struct tileset and a struct layer. */
struct tmx_setting;
extern const struct tmx_setting *const tmx_map_settings, *const tmx_tileset_settings,
                                                             *const tmx_layer_settings;

/* `owner` is the struct that the table is for. */
void tmx_settings_unpack(const struct tmx_setting *table, struct value *residue, void *owner);
void tmx_settings_pack(const struct tmx_setting *table, const struct attribute_rule *rules,
                       const void *owner, struct value *residue);

#endif
