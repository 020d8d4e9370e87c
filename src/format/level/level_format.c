#include "format/level/level_format.h"

const struct format format_level = {
    .name = "level",
    .title = "Data File",
    .extensions = "level",
};
