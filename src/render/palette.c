#include "render/palette.h"

#include "base/memory.h"

enum { CUBE_START = 16, CUBE_SIDE = 6, GREYS_START = 232, GREY_COUNT = 24 };

static int cube_level(int step)
{
    return step == 0 ? 0 : 55 + 40 * step;
}

static int step_below(int part)
{
    return part < cube_level(1) ? 0 : MIN((part - 55) / 40, CUBE_SIDE - 2);
}

/* Errors of hue count for more than errors of brightness: brown must not turn grey or pink. */
static int distance(colour a, colour b)
{
    const int red = colour_red(a) - colour_red(b);
    const int green = colour_green(a) - colour_green(b);
    const int blue = colour_blue(a) - colour_blue(b);
    const int brightness = (3 * red + 6 * green + blue) / 10;
    const int warmth = red - green;
    const int yellowness = (red + green) / 2 - blue;
    return 4 * brightness * brightness + 3 * warmth * warmth + yellowness * yellowness;
}

int palette_nearest_256(colour shade)
{
    const int grey = CLAMP((colour_luma(shade) - 3) / 10, 0, GREY_COUNT - 1);
    int best = GREYS_START + grey;
    int least = distance(shade, colour_from(8 + 10 * grey, 8 + 10 * grey, 8 + 10 * grey));
    for (int corner = 0; corner < 8; corner++) {
        const int red = step_below(colour_red(shade)) + (corner & 1);
        const int green = step_below(colour_green(shade)) + (corner >> 1 & 1);
        const int blue = step_below(colour_blue(shade)) + (corner >> 2);
        const int away =
            distance(shade, colour_from(cube_level(red), cube_level(green), cube_level(blue)));
        if (away < least) {
            least = away;
            best = CUBE_START + (red * CUBE_SIDE + green) * CUBE_SIDE + blue;
        }
    }
    return best;
}

int palette_nearest_8(colour shade)
{
    const int red = colour_red(shade);
    const int green = colour_green(shade);
    const int blue = colour_blue(shade);
    const int most = MAX(red, MAX(green, blue));
    const int least = MIN(red, MIN(green, blue));
    if (most < 64) {
        return 0;
    }
    if (4 * (most - least) < most) {
        return 7;
    }
    const int half = least + (most - least) * 2 / 5;
    return (red > half) | (green > half) << 1 | (blue > half) << 2;
}
