/* Whatever is read as JSON must come back identical from every layout. */
#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "syntax/json/json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct value value;
    struct error error;
    if (!json_read((const char *)data, size, &value, &error)) {
        return 0;
    }
    for (enum json_layout layout = JSON_COMPACT; layout <= JSON_SPREAD; layout++) {
        struct buffer text = {0};
        struct value again;
        json_write(&value, layout, 0, &text);
        if (!json_read(text.bytes, text.size, &again, &error) || !value_identical(&value, &again)) {
            abort();
        }
        value_clear(&again);
        buffer_clear(&text);
    }
    value_clear(&value);
    return 0;
}
