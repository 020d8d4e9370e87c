/* A file of inputs is refused with a line, or is written back as one that holds the same keys. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "play/inputs.h"

static void check_round_trip(const struct inputs *inputs)
{
    struct buffer text = {0};
    struct inputs again = {0};
    struct error error;
    inputs_write(inputs, &text);
    if (!inputs_read(buffer_text(&text), text.size, &again, &error) ||
        again.count != inputs->count ||
        (again.count > 0 && memcmp(again.frames, inputs->frames, again.count) != 0)) {
        abort();
    }
    inputs_clear(&again);
    buffer_clear(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct inputs inputs = {0};
    struct error error;
    if (inputs_read((const char *)data, size, &inputs, &error)) {
        check_round_trip(&inputs);
    } else if (error.line == 0) {
        abort();
    }
    inputs_clear(&inputs);
    return 0;
}
