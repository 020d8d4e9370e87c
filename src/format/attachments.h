/* Files that lie beside a level's file, such as its music, and that it only refers to. */
#ifndef WOWED_FORMAT_ATTACHMENTS_H
#define WOWED_FORMAT_ATTACHMENTS_H

#include "format/format.h"

/* An attachment that is named after the file at `path`, and does not hold its bytes yet. */
struct value attachment_reference(const struct value *path);

/*
 * If the field is a reference, loads its bytes and returns their number. One that cannot be loaded
 * stays a reference, with a warning. So does one to a file outside the level's `folder`, unless the
 * file has an extension that the field accepts.
 */
size_t attachment_fetch(struct member *member, const struct schema *schema, const char *folder,
                        struct report *report);

/* Refuses a level's attachments if together they have too many bytes. */
bool attachments_check_total(size_t bytes, struct error *error);

/* Fetches the attachments of a level that was read alone, and whose file is at `path`. */
bool attachments_fetch_all(struct level *level, const char *path, struct report *report,
                           struct error *error);

/*
 * Gives a reference to a file that holds the attachment's bytes, adding a companion if need be; or
 * null if the bytes must go in the text itself. `before` is what the text said until now, if
 * anything. The caller clears the result.
 */
struct value attachment_place(const struct value *attachment, const struct value *before,
                              const struct field *field, struct output *output);

#endif
