/* What libFuzzer calls. A target aborts when a promise is broken, and otherwise returns 0. */
#ifndef WOWED_TESTS_FUZZ_FUZZ_H
#define WOWED_TESTS_FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
