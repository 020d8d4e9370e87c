/* The input is a Tiled map in JSON. */
#include "fuzz/tiled_map.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_tiled_map(&format_tmj, "/a.tmj", data, size);
}
