/* The drafts of base/file.h: replacing a file by way of a temporary one beside it. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/extended_attributes.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"

/* A temporary file is named .wowed-PROCESS-ATTEMPT.tmp. */
#define TEMPORARY_PREFIX ".wowed-"
#define TEMPORARY_SUFFIX ".tmp"

enum { MOST_TEMPORARY_NAMES = 100 };

static bool fail_draft(struct file_draft *draft, struct error *error)
{
    error_set(error, "cannot write: %s", strerror(errno));
    error_in_file(error, draft->path);
    file_draft_abandon(draft);
    return false;
}

/* For when the temporary file cannot be made, which is the folder's fault and not the file's. */
static bool fail_in_folder(struct file_draft *draft, struct error *error)
{
    const int cause = errno;
    char *folder = path_folder(draft->target);
    error_set(error, "cannot write in the folder %s: %s", folder, strerror(cause));
    error_in_file(error, draft->path);
    free(folder);
    file_draft_abandon(draft);
    return false;
}

/* Whether the name is that of a temporary file whose process no longer runs on this machine. */
static bool names_ended_process(const char *name)
{
    if (!text_starts_with(name, TEMPORARY_PREFIX)) {
        return false;
    }
    const char *at = name + strlen(TEMPORARY_PREFIX);
    int64_t process = 0;
    if (!number_scan_int(&at, &process) || process <= 0 || process > INT32_MAX || *at != '-') {
        return false;
    }
    return text_equal(at + strspn(at, "-0123456789"), TEMPORARY_SUFFIX) &&
           kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

/* A writer on another machine, or in a container, is known only by its lock on the file. */
static bool is_locked(const char *path)
{
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) {
        return true;
    }
    const bool locked = fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(descriptor);
    return locked;
}

/* Removes the temporary files that killed saves have left in the folder of `path`. */
static void remove_abandoned_temporaries(const char *path)
{
    char *folder = path_sibling(path, ".");
    DIR *listing = opendir(folder);
    free(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (names_ended_process(entry->d_name)) {
            char *temporary = path_sibling(path, entry->d_name);
            if (!is_locked(temporary)) {
                unlink(temporary);
            }
            free(temporary);
        }
    }
    closedir(listing);
}

static bool open_temporary(struct file_draft *draft, mode_t mode)
{
    for (int attempt = 0; attempt < MOST_TEMPORARY_NAMES; attempt++) {
        char name[64];
        snprintf(name, sizeof name, TEMPORARY_PREFIX "%ld-%d" TEMPORARY_SUFFIX, (long)getpid(),
                 attempt);
        char *temporary = path_sibling(draft->target, name);
        draft->descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (draft->descriptor >= 0) {
            /* See is_locked. A file system without locks must not stop the save. */
            fcntl(draft->descriptor, F_SETLK,
                  &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET});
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

static bool inherit_permissions(int descriptor, const char *old_path, const struct stat *old)
{
    /* Only root may give a file away; anyone else keeps at least the group, if they are in it. */
    const bool owned = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                       fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    const mode_t mode = old->st_mode & (owned ? 07777 : 0777);
    return extended_attributes_copy(old_path, descriptor) &&
           (fchmod(descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP);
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
    draft->target = file_follow_links(path);
    remove_abandoned_temporaries(draft->target);
    if (!open_temporary(draft, exists ? 0600 : 0666)) {
        return fail_in_folder(draft, error);
    }
    return !exists || inherit_permissions(draft->descriptor, path, &old) ||
           fail_draft(draft, error);
}

bool file_draft_write(struct file_draft *draft, const void *bytes, size_t size, struct error *error)
{
    return file_write_all(draft->descriptor, bytes, size) || fail_draft(draft, error);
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
        char *folder = path_sibling(draft->target, ".");
        file_sync_folder(folder);
        free(folder);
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
