/* A compressed Godot file gives all the bytes that it promises, or an error. */
#include "fuzz/fuzz.h"
#include "syntax/godot/payload.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct payload payload;
    struct reader part;
    size_t untaken;
    if (payload_open(&payload, data, size, true, &error) &&
        payload_take(&payload, (payload.end - payload.at) / 2, &part, &error)) {
        payload_finish(&payload, &untaken, &error);
    }
    payload_close(&payload);
    return 0;
}
