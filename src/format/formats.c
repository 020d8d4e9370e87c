/* The one file that names the formats. It holds nothing else, so that a test can link its own. */
#include "format/bitmap/bitmap.h"
#include "format/ldtk/ldtk.h"
#include "format/level/level_format.h"
#include "format/ogmo/ogmo.h"
#include "format/registry.h"
#include "format/tmx/tmx.h"
#include "format/tscn/tscn.h"
#include "format/wow/wow.h"

/*
 * Probes run in this order, so a format comes before any that would also accept its files. Of those
 * that share an extension, the last gets the levels that are native to none.
 */
const struct format *const formats[] = {
    &format_wowlv_int32,
    &format_wowlv,
    &format_project,
    &format_png,
    &format_tscn,
    &format_ldtk,
    &format_tmx,
    &format_tmj,
    &format_level,
    &format_ogmo,
    &format_grid,
    &format_csv,
    NULL,
};

const struct format *const lossless_format = &format_level;

const char default_game[] = "wow";
