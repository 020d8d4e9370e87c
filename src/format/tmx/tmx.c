#include "format/tmx/tmx.h"

const struct format format_tmx = {
    .name = "tmx",
    .title = "Tiled map",
    .extensions = "tmx",
};
