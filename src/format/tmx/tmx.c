#include "format/tmx/tmx.h"

#include "format/tmx/reader.h"
#include "format/tmx/tileset_file.h"
#include "format/tmx/writer.h"

static bool probe(const struct input *input)
{
    return xml_probe(input->bytes.bytes, input->bytes.size);
}

const struct format format_tmx = {
    .name = "tmx",
    .title = "Tiled map",
    .extensions = "tmx",
    .default_game = "tiled",
    .git_attributes = "diff=wowed merge=wowed",
    .probe = probe,
    .read = tmx_read,
    .write = tmx_write,
    .tileset_extensions = "tsx xml",
    .read_tileset = tmx_read_tileset_file,
    .creates_alike = true,
};
