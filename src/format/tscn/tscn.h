/* Godot 4's text scenes. doc/godot.md says how one becomes a level. */
#ifndef WOWED_FORMAT_TSCN_TSCN_H
#define WOWED_FORMAT_TSCN_TSCN_H

#include "format/format.h"

extern const struct format format_tscn;

#endif
