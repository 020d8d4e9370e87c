/*
 * The numbers in attributes that wowed only carries along.
 *
 * They are text, so "32.50" would differ from "32.5" in a diff or a merge. In memory each therefore
 * has its shortest spelling, and the file's own as its tag, which comparisons ignore.
 */
#ifndef WOWED_FORMAT_TMX_CARRIED_NUMBERS_H
#define WOWED_FORMAT_TMX_CARRIED_NUMBERS_H

#include "base/value.h"

void tmx_numbers_unpack(struct value *residue);

/* False if packing would certainly change nothing, as for most objects. */
bool tmx_numbers_need_packing(const struct value *residue);

/* Gives each number its file's spelling again. */
void tmx_numbers_pack(struct value *residue);

#endif
