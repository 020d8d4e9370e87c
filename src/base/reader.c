#include "base/reader.h"

#include <string.h>

struct reader reader_over(const void *bytes, size_t size)
{
    /* An empty buffer has no memory, yet reading zero bytes of it must succeed. */
    return (struct reader){.bytes = bytes ? bytes : "", .size = size};
}

size_t reader_left(const struct reader *reader)
{
    return reader->size - reader->at;
}

const uint8_t *reader_bytes(struct reader *reader, size_t size)
{
    if (reader->overrun || size > reader_left(reader)) {
        reader->overrun = true;
        return NULL;
    }
    const uint8_t *start = reader->bytes + reader->at;
    reader->at += size;
    return start;
}

static uint64_t read_little_endian(struct reader *reader, size_t size)
{
    const uint8_t *bytes = reader_bytes(reader, size);
    uint64_t number = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        number |= (uint64_t)bytes[i] << (8 * i);
    }
    return number;
}

uint8_t reader_u8(struct reader *reader)
{
    return (uint8_t)read_little_endian(reader, sizeof(uint8_t));
}

uint16_t reader_u16(struct reader *reader)
{
    return (uint16_t)read_little_endian(reader, sizeof(uint16_t));
}

uint32_t reader_u32(struct reader *reader)
{
    return (uint32_t)read_little_endian(reader, sizeof(uint32_t));
}

uint64_t reader_u64(struct reader *reader)
{
    return read_little_endian(reader, sizeof(uint64_t));
}

float reader_f32(struct reader *reader)
{
    const uint32_t bits = reader_u32(reader);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

double reader_f64(struct reader *reader)
{
    const uint64_t bits = reader_u64(reader);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}
