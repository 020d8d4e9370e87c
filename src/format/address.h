/*
 * An address finds a level: a path, or PATH#MEMBER for one of several levels in a file. A member
 * has no slash in it, so the functions of base/path.h work on addresses too. A "#" starts a member
 * only after the extension of a format that has members, and only if no file has the whole name.
 */
#ifndef WOWED_FORMAT_ADDRESS_H
#define WOWED_FORMAT_ADDRESS_H

#include <stdbool.h>

#include "base/attributes.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"

/* Points into `address`; NULL if it has no member. */
const char *address_member(const char *address);

/* The address without its member. The caller frees it. */
NEVER_NULL char *address_path(const char *address);

/* As file_read, for the whole file that the level is in. Oversized JSON is refused unread. */
bool address_read(const char *address, struct buffer *out, struct error *error);

/* Whether the file or folder exists and holds the member, if there is one. */
bool address_exists(const char *address);

/*
 * The one absolute address that a level has, by whichever of its files or symbolic links it is
 * named. The level need not exist yet. The caller frees it.
 */
NEVER_NULL char *address_canonical(const char *address);

/* Whether both lead to one level. This also sees through hard links. */
bool address_same(const char *a, const char *b);

/* Whether its name suggests that a file or folder is a level or a project. It reads no file. */
bool address_seems_level(const char *path);

/* Adds the addresses of the levels in another editor's project file, or in a folder. */
bool address_list(const char *path, struct texts *addresses, struct error *error);

#endif
