/* Any bytes as a PNG bitmap. */
#include "format/bitmap/bitmap.h"
#include "fuzz/fuzz.h"
#include "fuzz/targets/int_grid.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_int_grid(&format_png, data, size);
    return 0;
}
