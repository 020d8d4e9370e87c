/* Whole files in and out. Every error here names the file. */
#ifndef WOWED_BASE_FILE_H
#define WOWED_BASE_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#include "base/attributes.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"

bool file_exists(const char *path);
bool file_is_folder(const char *path);

/* Whether both names lead to one existing file. */
bool file_same(const char *a, const char *b);

/* Where a symbolic link leads, even to a file that does not exist yet. The caller frees it. */
NEVER_NULL char *file_follow_links(const char *path);

/* The absolute path, with links resolved as far as it exists. The caller frees it. */
NEVER_NULL char *file_real_path(const char *path);

/* The folder of the real path, which is where paths in the file start. The caller frees it. */
NEVER_NULL char *file_real_folder(const char *path);

/* Adds the file to `out`; "-" is standard input. Refuses more than LIMIT_UNPACKED_BYTES. */
bool file_read(const char *path, struct buffer *out, struct error *error);

/* The same for a path that came out of a file, which must not lead to a device or a pipe. */
bool file_read_regular(const char *path, struct buffer *out, struct error *error);

/* As file_read_regular, but a file of more than `limit` bytes is refused without being read. */
bool file_read_at_most(const char *path, size_t limit, struct buffer *out, struct error *error);

/* Adds a file's first `size` bytes to `out`, but only if it is longer than `length`. */
void file_peek_if_longer(const char *path, size_t length, size_t size, struct buffer *out);

/* Adds the folder's entries to `names`, sorted, without "." and "..". */
bool file_list(const char *folder, struct texts *names, struct error *error);

/* Creates the folder and any missing above it. */
bool file_make_folders(const char *folder, mode_t mode, struct error *error);

/* Whether an ordinary file that can be read holds exactly these bytes. */
bool file_holds(const char *path, const void *bytes, size_t size);

/* Makes a rename in the folder last, on those file systems that can sync a folder. */
void file_sync_folder(const char *folder);

/* Writes all the bytes, however the system divides them. On failure errno says why. */
bool file_write_all(int descriptor, const void *bytes, size_t size);

/*
 * The one way to replace a file. Until the commit, the old file is untouched; after it, the new
 * one is on the disk. A symbolic link is followed, and the mode and extended attributes are kept.
 * A device or a pipe, and "-" for standard output, are written directly. Beginning a draft also
 * removes the temporary files that killed processes left in that folder.
 */
struct file_draft {
    char *path;      /* the path as the caller gave it */
    char *target;    /* the path with symbolic links resolved */
    char *temporary; /* NULL when writing directly */
    int descriptor;
};

/* After any failure, and after the commit, the draft is closed and its temporary file is gone. */
bool file_draft_begin(struct file_draft *draft, const char *path, struct error *error);
bool file_draft_write(struct file_draft *draft, const void *bytes, size_t size,
                      struct error *error);
bool file_draft_commit(struct file_draft *draft, struct error *error);

/* Harmless on a closed draft. */
void file_draft_abandon(struct file_draft *draft);

/* Begins, writes and commits. */
bool file_replace(const char *path, const void *bytes, size_t size, struct error *error);

#endif
