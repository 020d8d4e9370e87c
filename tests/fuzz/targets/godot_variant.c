/* Any Variant that can be read can be written, and then reads back identical. */
#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "syntax/godot/variant.h"

static bool decode(const struct buffer *file, struct value *out)
{
    struct error error;
    struct variant_reader reader = {.values_left = LIMIT_GODOT_VALUES, .error = &error};
    const bool ok = payload_open(&reader.payload, file->bytes, file->size, false, &error) &&
                    variant_read(&reader, 0, out);
    payload_close(&reader.payload);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct buffer file = {0};
    struct value first = {0};
    struct value second = {0};
    payload_begin(&file);
    buffer_add(&file, data, size);
    if (payload_end(&file, &error) && decode(&file, &first)) {
        struct variant_writer writer = {&file, LIMIT_GODOT_VALUES, false, &error};
        buffer_clear(&file);
        payload_begin(&file);
        if (!variant_write(&writer, 0, &first) || !payload_end(&file, &error) ||
            !decode(&file, &second) || !value_identical(&first, &second)) {
            abort();
        }
    }
    value_clear(&first);
    value_clear(&second);
    buffer_clear(&file);
    return 0;
}
