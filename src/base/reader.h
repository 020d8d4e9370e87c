/*
 * Little-endian reading that cannot run off the end. A read past it gives zero and sets `overrun`,
 * which stays set, so a caller may read a whole record and check once.
 */
#ifndef WOWED_BASE_READER_H
#define WOWED_BASE_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct reader {
    const uint8_t *bytes; /* borrowed */
    size_t size;
    size_t at;
    bool overrun;
};

struct reader reader_over(const void *bytes, size_t size);
size_t reader_left(const struct reader *reader);

/* Steps over `size` bytes and returns where they start, or NULL if there are too few. */
const uint8_t *reader_bytes(struct reader *reader, size_t size);

uint8_t reader_u8(struct reader *reader);
uint16_t reader_u16(struct reader *reader);
uint32_t reader_u32(struct reader *reader);
uint64_t reader_u64(struct reader *reader);
float reader_f32(struct reader *reader);
double reader_f64(struct reader *reader);

#endif
