/* A literal that reads is written as one line, which reads as the same value. */
#include <string.h>

#include "base/literal.h"
#include "base/memory.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memory_copy(data, size);
    struct value value;
    struct value again = {0};
    struct buffer written = {0};
    struct error error;
    if (literal_read(text, "/levels", &value, &error)) {
        literal_write(&value, "/levels", &written);
        if (strpbrk(buffer_text(&written), "\r\n") ||
            !literal_read(buffer_text(&written), "/levels", &again, &error)) {
            abort();
        }
        /* A path's tag is only its spelling, which may be worked out anew. */
        if (!(strstr(text, "path") ? value_equal : value_identical)(&value, &again)) {
            abort();
        }
    }
    value_clear(&value);
    value_clear(&again);
    buffer_clear(&written);
    free(text);
    return 0;
}
