#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"

enum { READ_STEP = 64 * 1024, MOST_LINKS = 40, MOST_TEMPORARY_NAMES = 100 };

static bool fail_with_errno(struct error *error, const char *action, const char *path)
{
    error_set(error, "cannot %s: %s", action, strerror(errno));
    return error_in_file(error, path);
}

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool read_descriptor(int descriptor, const char *name, struct buffer *out,
                            struct error *error)
{
    struct stat status;
    const bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    const uintmax_t expected = sized ? (uintmax_t)status.st_size : 0;
    const size_t start = out->size;
    while (expected <= LIMIT_UNPACKED_BYTES && out->size - start <= LIMIT_UNPACKED_BYTES) {
        /* Asking for a byte more than expected finds the end without growing the buffer again. */
        const size_t before = out->size;
        const size_t done = before - start;
        const size_t step = sized && done <= expected ? (size_t)expected - done + 1 : READ_STEP;
        const ssize_t got = read(descriptor, buffer_extend(out, step), step);
        buffer_truncate(out, before + (size_t)MAX(got, 0));
        if (got == 0) {
            return true;
        }
        if (got < 0 && errno != EINTR) {
            return fail_with_errno(error, "read", name);
        }
    }
    error_set(error, "larger than the limit of %zu MiB", LIMIT_UNPACKED_BYTES / MEBI);
    return error_in_file(error, name);
}

bool file_read(const char *path, struct buffer *out, struct error *error)
{
    if (text_equal(path, "-")) {
        return read_descriptor(STDIN_FILENO, "stdin", out, error);
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) {
        return fail_with_errno(error, "open", path);
    }
    const bool ok = read_descriptor(descriptor, path, out, error);
    close(descriptor);
    return ok;
}

bool file_read_regular(const char *path, struct buffer *out, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail_with_errno(error, "open", path);
    }
    if (!S_ISREG(status.st_mode)) {
        error_set(error, "not an ordinary file");
        return error_in_file(error, path);
    }
    return file_read(path, out, error);
}

bool file_list(const char *folder, struct texts *names, struct error *error)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return fail_with_errno(error, "list", folder);
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, "..")) {
            texts_add(names, entry->d_name);
        }
    }
    closedir(listing);
    texts_sort(names);
    return true;
}

bool file_make_folders(const char *folder, mode_t mode, struct error *error)
{
    if (file_is_folder(folder)) {
        return true;
    }
    char *parent = path_folder(folder);
    const bool parent_ready = file_make_folders(parent, mode, error);
    free(parent);
    if (!parent_ready) {
        return false;
    }
    const bool made = mkdir(folder, mode) == 0 || (errno == EEXIST && file_is_folder(folder));
    return made || fail_with_errno(error, "create the folder", folder);
}

bool file_write_all(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += (size_t)MAX(written, 0);
    }
    return true;
}

/* `name` in the folder of `path`. Built as text, since folders on the way may be links. */
static char *sibling_of(const char *path, const char *name)
{
    return text_format("%.*s%s", (int)(path_name(path) - path), path, name);
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *current = memory_copy(path, strlen(path));
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[4096];
        const ssize_t length = readlink(current, target, sizeof target - 1);
        if (length < 0) {
            break;
        }
        target[length] = '\0';
        char *next = target[0] == '/' ? text_format("%s", target) : sibling_of(current, target);
        free(current);
        current = next;
    }
    return current;
}

static bool fail_draft(struct file_draft *draft, struct error *error)
{
    fail_with_errno(error, "write", draft->path);
    file_draft_abandon(draft);
    return false;
}

static bool open_temporary(struct file_draft *draft, mode_t mode)
{
    for (int attempt = 0; attempt < MOST_TEMPORARY_NAMES; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".wowed-%ld-%d.tmp", (long)getpid(), attempt);
        char *temporary = sibling_of(draft->target, name);
        draft->descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (draft->descriptor >= 0) {
            draft->temporary = temporary;
            return true;
        }
        free(temporary);
        if (errno != EEXIST) {
            break;
        }
    }
    return false;
}

static bool inherit_permissions(int descriptor, const struct stat *old)
{
    /* Only root may give a file away; anyone else keeps at least the group, if they are in it. */
    const bool owned = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                       fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    const mode_t mode = old->st_mode & (owned ? 07777 : 0777);
    return fchmod(descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

bool file_draft_begin(struct file_draft *draft, const char *path, struct error *error)
{
    *draft = (struct file_draft){.path = text_copy(path), .descriptor = -1};
    if (text_equal(path, "-")) {
        text_replace(&draft->path, "stdout");
        draft->descriptor = dup(STDOUT_FILENO);
        return draft->descriptor >= 0 || fail_draft(draft, error);
    }
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT) {
        return fail_draft(draft, error);
    }
    if (exists && !S_ISREG(old.st_mode)) {
        draft->descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return draft->descriptor >= 0 || fail_draft(draft, error);
    }
    /* A rename would replace even a file that its owner has made read-only. */
    if (exists && access(path, W_OK) != 0) {
        return fail_draft(draft, error);
    }
    draft->target = follow_links(path);
    const bool ok = open_temporary(draft, exists ? 0600 : 0666) &&
                    (!exists || inherit_permissions(draft->descriptor, &old));
    return ok || fail_draft(draft, error);
}

bool file_draft_write(struct file_draft *draft, const void *bytes, size_t size, struct error *error)
{
    return file_write_all(draft->descriptor, bytes, size) || fail_draft(draft, error);
}

/* Best effort: some file systems cannot sync a folder, and the rename has happened either way. */
static void sync_folder_of(const char *path)
{
    char *folder = sibling_of(path, ".");
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

bool file_draft_commit(struct file_draft *draft, struct error *error)
{
    if (draft->temporary && fsync(draft->descriptor) != 0) {
        return fail_draft(draft, error);
    }
    const int closed = close(draft->descriptor);
    draft->descriptor = -1;
    if (closed != 0 || (draft->temporary && rename(draft->temporary, draft->target) != 0)) {
        return fail_draft(draft, error);
    }
    if (draft->temporary) {
        sync_folder_of(draft->target);
        text_replace(&draft->temporary, NULL);
    }
    file_draft_abandon(draft);
    return true;
}

void file_draft_abandon(struct file_draft *draft)
{
    if (draft->descriptor >= 0) {
        close(draft->descriptor);
    }
    if (draft->temporary) {
        unlink(draft->temporary);
    }
    free(draft->path);
    free(draft->target);
    free(draft->temporary);
    *draft = (struct file_draft){.descriptor = -1};
}

bool file_replace(const char *path, const void *bytes, size_t size, struct error *error)
{
    struct file_draft draft;
    return file_draft_begin(&draft, path, error) && file_draft_write(&draft, bytes, size, error) &&
           file_draft_commit(&draft, error);
}
