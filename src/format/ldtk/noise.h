/* Private to format/ldtk: the random numbers and the noise that LDtk's rules draw on. */
#ifndef WOWED_FORMAT_LDTK_NOISE_H
#define WOWED_FORMAT_LDTK_NOISE_H

#include "base/geometry.h"

/* From 0 to `count` - 1, and always the same for one seed and cell. 0 if `count` is 0. */
int32_t ldtk_random(int64_t seed, struct cell cell, int32_t count);

/* Perlin noise, around 0. */
double ldtk_noise(int64_t seed, struct point point, int32_t octaves);

#endif
