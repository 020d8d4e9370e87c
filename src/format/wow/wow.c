#include "format/wow/wow.h"

const struct format format_wowlv = {
    .name = "wowlv",
    .title = "World of Wonders export",
    .extensions = "wowlv",
    .game = "wow",
};

const struct format format_wowlv_int32 = {
    .name = "wowlv-int32",
    .title = "World of Wonders export, six integers a tile",
    .extensions = "",
    .game = "wow",
};

const struct format format_project = {
    .name = "project",
    .title = "World of Wonders project",
    .extensions = "/",
    .game = "wow",
};
