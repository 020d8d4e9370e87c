/* Reading PNG. libpng reports failure by longjmp, which never leaves this file. */
#include <inttypes.h>
#include <png.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/reader.h"
#include "syntax/png/png.h"

enum { SIGNATURE_BYTES = 8, BEST_DEFLATE_RATIO = 1032 };

struct decoder {
    png_structp png;
    png_infop info;
    struct reader reader;
    struct error *error;
};

void image_clear(struct image *image)
{
    free(image->pixels);
    *image = (struct image){0};
}

bool image_check_size(int64_t width, int64_t height, struct error *error)
{
    if (width > IMAGE_LONGEST_SIDE || height > IMAGE_LONGEST_SIDE) {
        return error_set(error, "%" PRId64 " x %" PRId64 " pixels pass the limit of %d on a side",
                         width, height, IMAGE_LONGEST_SIDE);
    }
    if (width * height > (int64_t)LIMIT_CELLS) {
        return error_set(error, "%" PRId64 " x %" PRId64 " pixels pass the limit of %zu Mi", width,
                         height, LIMIT_CELLS / MEBI);
    }
    return true;
}

bool png_has_signature(const void *bytes, size_t size)
{
    return size >= SIGNATURE_BYTES && png_sig_cmp(bytes, 0, SIGNATURE_BYTES) == 0;
}

static void fail(png_structp png, const char *message)
{
    const struct decoder *decoder = png_get_error_ptr(png);
    error_set(decoder->error, "damaged PNG, by byte %zu: %s", decoder->reader.at, message);
    png_longjmp(png, 1);
}

/* Warnings are about what does not change a pixel. */
static void ignore_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

static void supply_bytes(png_structp png, png_bytep out, size_t size)
{
    const uint8_t *bytes = reader_bytes(png_get_io_ptr(png), size);
    if (!bytes) {
        png_error(png, "the file ends early");
    }
    memcpy(out, bytes, size);
}

static bool read_header(struct decoder *decoder, struct image *out)
{
    png_structp png = decoder->png;
    png_set_read_fn(png, &decoder->reader, supply_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours has the better message */
    /* Text and profiles are skipped without being inflated; a damaged tRNS must not be. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, decoder->info);
    out->width = (int32_t)png_get_image_width(png, decoder->info);
    out->height = (int32_t)png_get_image_height(png, decoder->info);
    return true;
}

static bool read_pixels(struct decoder *decoder, struct image *out)
{
    png_structp png = decoder->png;
    if (!read_header(decoder, out) || !image_check_size(out->width, out->height, decoder->error)) {
        return false;
    }
    const size_t width = (size_t)out->width;
    const size_t height = (size_t)out->height;
    if (png_get_rowbytes(png, decoder->info) * height / BEST_DEFLATE_RATIO > decoder->reader.size) {
        png_error(png, "the file is too short for the size that it claims");
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoder->info);

    out->pixels = memory_new(width * height, sizeof *out->pixels);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++) {
            png_read_row(png, (png_bytep)&out->pixels[y * width], NULL);
        }
    }
    png_read_end(png, NULL);
    for (size_t i = 0; i < width * height; i++) {
        const uint8_t *rgba = (const uint8_t *)&out->pixels[i];
        out->pixels[i] =
            (colour)rgba[3] << 24 | (colour)rgba[0] << 16 | (colour)rgba[1] << 8 | rgba[2];
    }
    return true;
}

typedef bool decoder_step(struct decoder *decoder, struct image *out);

static bool catch_failure(decoder_step *step, struct decoder *decoder, struct image *out)
{
    if (setjmp(png_jmpbuf(decoder->png))) {
        return false;
    }
    return step(decoder, out);
}

static bool decode(decoder_step *step, const void *bytes, size_t size, struct image *out,
                   struct error *error)
{
    *out = (struct image){0};
    if (!png_has_signature(bytes, size)) {
        return error_set(error, "not a PNG image");
    }
    struct decoder decoder = {.reader = reader_over(bytes, size), .error = error};
    decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, fail, ignore_warning);
    decoder.info = png_create_info_struct(decoder.png);
    const bool ok = decoder.info ? catch_failure(step, &decoder, out)
                                 : error_set(error, "libpng could not be started");
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    if (!ok) {
        image_clear(out);
    }
    return ok;
}

bool png_measure(const void *bytes, size_t size, int32_t *width, int32_t *height,
                 struct error *error)
{
    struct image header;
    const bool ok = decode(read_header, bytes, size, &header, error);
    *width = header.width;
    *height = header.height;
    return ok;
}

bool png_decode(const void *bytes, size_t size, struct image *out, struct error *error)
{
    return decode(read_pixels, bytes, size, out, error);
}
