/*
 * Why something failed, and where. The caller owns the struct, which needs no set-up and no
 * clean-up. The failing function gives the cause; callers that know more add the place.
 * All of these return false, so that `return error_set(...)` ends a function.
 */
#ifndef WOWED_BASE_ERROR_H
#define WOWED_BASE_ERROR_H

#include <stdbool.h>
#include <stdint.h>

#include "base/attributes.h"
#include "base/buffer.h"

/* For the failures that a caller treats apart from the rest. */
enum error_kind {
    ERROR_OTHER,
    ERROR_WOULD_LOSE, /* a save was refused only because the file cannot hold everything */
};

struct error {
    enum error_kind kind;
    char message[1024];
    char file[1024]; /* "" when unknown */
    uint32_t line;   /* from 1; 0 when unknown */
    uint32_t column; /* in characters, from 1; 0 when unknown */
};

/* Starts a new error. These are macros so that static analysis can see the false. */
#define error_set(error, ...) (error_start(error, 0, 0, __VA_ARGS__), error_result())
#define error_at(error, line, column, ...)                                                         \
    (error_start(error, line, column, __VA_ARGS__), error_result())

/* Puts "CONTEXT: " before the message. */
#define error_within(error, ...) (error_add_context(error, __VA_ARGS__), error_result())

/* Each names the place, unless an inner function has done so already. */
#define error_in_file(error, path) (error_add_file(error, path), error_result())
#define error_on_line(error, line, column) (error_add_line(error, line, column), error_result())

/* Names the line and column of `at`, which points into `text`, unless the error has a line. */
void error_add_position(struct error *error, const char *text, const char *at);

/* Adds "file:line:column: message" to `out`, safe to show on a terminal. */
void error_describe(const struct error *error, struct buffer *out);

/* The workings of the macros above. */
PRINTF_LIKE(4, 5)
void error_start(struct error *error, uint32_t line, uint32_t column, const char *format, ...);
PRINTF_LIKE(2, 3) void error_add_context(struct error *error, const char *format, ...);
void error_add_file(struct error *error, const char *path);
void error_add_line(struct error *error, uint32_t line, uint32_t column);

static inline bool error_result(void)
{
    return false;
}

#endif
