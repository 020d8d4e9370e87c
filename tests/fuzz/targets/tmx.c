/* The input is a Tiled map. */
#include "fuzz/tiled_map.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_tiled_map(&format_tmx, "/a.tmx", data, size);
}
