/* Writing PNG. libpng reports failure by longjmp, which never leaves this file. */
#include <png.h>

#include "base/memory.h"
#include "syntax/png/png.h"

/*
 * Lower levels double the size of a wide area of one tile, and higher ones cost far more time than
 * they save bytes. A small hash table is quicker to keep up, and enough for pictures of tiles.
 */
enum { COMPRESSION_LEVEL = 4, MEMORY_LEVEL = 6 };

/* A palette has already saved three bytes in four, so the quickest level is enough. */
enum { PALETTE_COMPRESSION_LEVEL = 1 };

struct png_encoder {
    png_structp png;
    png_infop info;
    int32_t width, height;
    int32_t rows_done;
    enum image_depth depth;
    struct image_palette *palette; /* may be NULL */
    uint8_t *samples;              /* the samples of one row, a byte each */
    struct buffer *out;
    struct error failure;
};

static void fail(png_structp png, const char *message)
{
    struct png_encoder *encoder = png_get_error_ptr(png);
    error_set(&encoder->failure, "cannot encode the image: %s", message);
    png_longjmp(png, 1);
}

static void take_bytes(png_structp png, png_bytep bytes, size_t size)
{
    buffer_add(png_get_io_ptr(png), bytes, size);
}

/* Without a flush function, libpng would call fflush on the buffer. */
static void flush_nothing(png_structp png)
{
    (void)png;
}

struct png_encoder *png_encoder_new(int32_t width, int32_t height, enum image_depth depth,
                                    struct buffer *out)
{
    struct png_encoder *encoder = memory_new(1, sizeof *encoder);
    encoder->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, encoder, fail, NULL);
    encoder->info = png_create_info_struct(encoder->png);
    encoder->width = width;
    encoder->height = height;
    encoder->depth = depth;
    encoder->samples = memory_new((size_t)width, sizeof(colour));
    encoder->out = out;
    return encoder;
}

void png_encoder_free(struct png_encoder *encoder)
{
    if (encoder) {
        png_destroy_write_struct(&encoder->png, &encoder->info);
        free(encoder->samples);
        free(encoder);
    }
}

void png_encoder_use_palette(struct png_encoder *encoder, struct image_palette *palette)
{
    encoder->palette = palette;
}

static void set_palette(struct png_encoder *encoder)
{
    png_color colours[IMAGE_PALETTE_COLOURS];
    png_byte alphas[IMAGE_PALETTE_COLOURS];
    const int count = (int)encoder->palette->count;
    for (int i = 0; i < count; i++) {
        const colour shade = encoder->palette->colours[i];
        colours[i] = (png_color){(png_byte)colour_red(shade), (png_byte)colour_green(shade),
                                 (png_byte)colour_blue(shade)};
        alphas[i] = (png_byte)colour_alpha(shade);
    }
    png_set_PLTE(encoder->png, encoder->info, colours, count);
    if (encoder->depth == IMAGE_TRANSLUCENT) {
        png_set_tRNS(encoder->png, encoder->info, alphas, count, NULL);
    }
    /* Every index is known to be good, and checking them would cost another pass over each row. */
    png_set_check_for_invalid_index(encoder->png, 0);
}

static void write_header(struct png_encoder *encoder)
{
    static const int colour_types[] = {
        [IMAGE_BLACK_AND_WHITE] = PNG_COLOR_TYPE_GRAY,
        [IMAGE_OPAQUE] = PNG_COLOR_TYPE_RGB,
        [IMAGE_TRANSLUCENT] = PNG_COLOR_TYPE_RGB_ALPHA,
    };
    png_structp png = encoder->png;
    const int colour_type =
        encoder->palette ? PNG_COLOR_TYPE_PALETTE : colour_types[encoder->depth];
    png_set_write_fn(png, encoder->out, take_bytes, flush_nothing);
    png_set_IHDR(png, encoder->info, (png_uint_32)encoder->width, (png_uint_32)encoder->height,
                 encoder->depth == IMAGE_BLACK_AND_WHITE ? 1 : 8, colour_type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (encoder->palette) {
        set_palette(encoder);
    }
    /* Tiles repeat exactly, which deflate finds best in bytes that no filter has touched. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png,
                              encoder->palette ? PALETTE_COMPRESSION_LEVEL : COMPRESSION_LEVEL);
    png_set_compression_mem_level(png, MEMORY_LEVEL);
    png_write_info(png, encoder->info);
    png_set_packing(png);
}

static void split_samples(const colour *row, int32_t width, enum image_depth depth, uint8_t *out)
{
    for (int32_t x = 0; x < width; x++) {
        const colour shade = row[x];
        if (depth == IMAGE_BLACK_AND_WHITE) {
            *out++ = colour_green(shade) > UINT8_MAX / 2;
            continue;
        }
        out[0] = (uint8_t)colour_red(shade);
        out[1] = (uint8_t)colour_green(shade);
        out[2] = (uint8_t)colour_blue(shade);
        out[3] = (uint8_t)colour_alpha(shade);
        out += depth == IMAGE_OPAQUE ? 3 : 4;
    }
}

bool png_encoder_add_row(struct png_encoder *encoder, const colour *row, struct error *error)
{
    if (!encoder->info) {
        return error_set(error, "libpng could not be started");
    }
    if (setjmp(png_jmpbuf(encoder->png))) {
        *error = encoder->failure;
        return false;
    }
    if (encoder->rows_done == 0) {
        write_header(encoder);
    }
    if (encoder->palette) {
        image_palette_index(encoder->palette, row, (size_t)encoder->width, encoder->samples);
    } else {
        split_samples(row, encoder->width, encoder->depth, encoder->samples);
    }
    png_write_row(encoder->png, encoder->samples);
    if (++encoder->rows_done == encoder->height) {
        png_write_end(encoder->png, NULL);
    }
    return true;
}
