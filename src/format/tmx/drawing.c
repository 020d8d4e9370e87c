#include "format/tmx/drawing.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "model/residue.h"

bool tmx_renumbers(const struct tileset *tileset)
{
    return residue_get(&tileset->residue, "tmx.style", "firstgid") != NULL;
}

static double offset_part(const struct value *pair, const char *index)
{
    const double part = pair ? value_as_real(value_get_nested(pair, index), 0) : 0;
    return fabs(part) <= LIMIT_CELL_PIXELS ? part : 0;
}

struct point tmx_tile_offset(const struct tileset *tileset)
{
    const struct value *pair =
        tileset ? residue_get(&tileset->residue, "tmx.style", "offset") : NULL;
    return (struct point){offset_part(pair, "0"), offset_part(pair, "1")};
}

int tmx_layer_opacity(const struct layer *layer)
{
    const char *text = value_as_text(residue_get(&layer->residue, "tmx", "opacity"), "");
    double opacity;
    return number_scan_real(&text, &opacity) ? (int)lround(CLAMP(opacity, 0, 1) * UINT8_MAX)
                                             : UINT8_MAX;
}
