/* Hashes that agree with equality: what is equal in meaning has the same digest. */
#ifndef WOWED_MODEL_DIGEST_H
#define WOWED_MODEL_DIGEST_H

#include <stdint.h>

#include "model/object.h"

/* Each folds something more into `digest`, which starts as 0. */
uint64_t digest_number(uint64_t digest, uint64_t number);
uint64_t digest_text(uint64_t digest, const char *text);
uint64_t digest_point(uint64_t digest, struct point point);

/* A digest of the fields that differ from their defaults, and of residue that is content. */
uint64_t digest_content(const struct object *object);

#endif
