/* Any bytes as a CSV layer. */
#include "format/bitmap/bitmap.h"
#include "fuzz/fuzz.h"
#include "fuzz/targets/int_grid.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_int_grid(&format_csv, data, size);
    return 0;
}
