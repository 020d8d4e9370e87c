/* Private to render/: laying one colour over another, rounded as Tiled rounds it. */
#ifndef WOWED_RENDER_BLEND_H
#define WOWED_RENDER_BLEND_H

#include "base/colour.h"

/* What a layer does to the colours that are drawn on it. */
struct blending {
    int opacity; /* 0 to 255 */
    colour tint; /* multiplies the colours; may be none */
};

struct blending blending_from(double opacity, colour tint);
colour blend_over(colour over, colour under, struct blending blending);

#endif
