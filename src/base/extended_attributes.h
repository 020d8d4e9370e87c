/* A file's extended attributes, among which Linux also keeps its access control list (ACL). */
#ifndef WOWED_BASE_EXTENDED_ATTRIBUTES_H
#define WOWED_BASE_EXTENDED_ATTRIBUTES_H

#include <stdbool.h>

/*
 * Gives the open file the attributes of the file at `path`, as far as this user may set them. It
 * fails, with errno set, only if the ACL cannot be copied, since that would change who has access.
 * On a system without Linux's calls for attributes it does nothing.
 */
bool extended_attributes_copy(const char *path, int descriptor);

#endif
