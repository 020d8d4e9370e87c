/* Any bytes as a JSON grid. */
#include "format/bitmap/bitmap.h"
#include "fuzz/fuzz.h"
#include "fuzz/targets/sheet.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_sheet(&format_grid, data, size);
    return 0;
}
