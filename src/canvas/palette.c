#include "canvas/palette.h"

#include <limits.h>
#include <stdbool.h>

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

/* Errors of hue count twice over: brown must not turn grey or pink. */
static int distance(colour a, colour b)
{
    const int red = colour_red(a) - colour_red(b);
    const int green = colour_green(a) - colour_green(b);
    const int blue = colour_blue(a) - colour_blue(b);

    const int warmth = red - green;
    const int yellowness = (red + green) / 2 - blue;
    return 2 * (red * red + 2 * green * green + blue * blue) + warmth * warmth +
           yellowness * yellowness;
}

/* The palette has few dark colours and many greys, but a dark red must stay red. */
static bool is_vivid(colour shade)
{
    const int most = MAX(colour_red(shade), MAX(colour_green(shade), colour_blue(shade)));
    const int least = MIN(colour_red(shade), MIN(colour_green(shade), colour_blue(shade)));
    return most >= 84 && 100 * (most - least) > 38 * most;
}

int palette_nearest_256(colour shade)
{
    const bool vivid = is_vivid(shade);
    const int grey = CLAMP((colour_luma(shade) - 3) / 10, 0, GREY_COUNT - 1);
    const int level = 8 + 10 * grey;
    int best = GREYS_START + grey;
    int least = vivid ? INT_MAX : distance(shade, colour_from(level, level, level));
    for (int corner = 0; corner < 8; corner++) {
        const int red = step_below(colour_red(shade)) + (corner & 1);
        const int green = step_below(colour_green(shade)) + (corner >> 1 & 1);
        const int blue = step_below(colour_blue(shade)) + (corner >> 2);
        const int away =
            distance(shade, colour_from(cube_level(red), cube_level(green), cube_level(blue)));
        if (away < least && !(vivid && red == green && green == blue)) {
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
