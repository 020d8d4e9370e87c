#include "format/bitmap/bitmap.h"

const struct format format_png = {
    .name = "png",
    .title = "PNG bitmap",
    .extensions = "png",
};

const struct format format_grid = {
    .name = "grid",
    .title = "JSON grid",
    .extensions = "json",
};
