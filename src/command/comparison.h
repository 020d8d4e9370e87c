/* The operators that `where` and `expect` take: = != < <= > >= */
#ifndef WOWED_COMMAND_COMPARISON_H
#define WOWED_COMMAND_COMPARISON_H

#include <stdbool.h>

/* The characters that an operator can start with. */
#define COMPARISON_STARTS "=!<>"

/* An operator, as the outcomes that satisfy it. */
struct comparison {
    const char *symbol;
    bool less, equal, greater;
};

/* Reads the operator at `*at` and steps past it, or returns NULL and leaves `*at` alone. */
const struct comparison *comparison_scan(const char **at);

/* True for < <= > >=, which only numbers can satisfy. */
bool comparison_needs_order(const struct comparison *comparison);

bool comparison_holds(const struct comparison *comparison, double left, double right);

#endif
