/* What every cmocka test needs. */
#ifndef WOWED_TESTS_SUPPORT_SUPPORT_H
#define WOWED_TESTS_SUPPORT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/error.h"
#include "model/level.h"

/* Fails the test with the error's text unless `succeeded`. */
#define assert_ok(succeeded, error) check_ok((succeeded), (error), __FILE__, __LINE__)
void check_ok(bool succeeded, const struct error *error, const char *file, int line);

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

/* A seeded generator that gives the same numbers everywhere. */
struct dice {
    uint64_t state;
};

/* From `low` to `high`, both included. */
int32_t dice_roll(struct dice *dice, int32_t low, int32_t high);

/* A new level of a built-in game. The caller frees it. */
struct level *new_level(const char *game);

/* The same with random tiles, objects and fields, all within the game's definition. */
struct level *random_level(const char *game, struct dice *dice);

/*
 * The path of `name` in the reference folder, which the caller frees. Without that folder the test
 * is skipped, or fails in CI.
 */
char *shared_path(const char *name);

#endif
