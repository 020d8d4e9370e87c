#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"

enum { READ_STEP = 64 * 1024, MOST_LINKS = 40 };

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

static bool read_descriptor(int descriptor, const char *name, size_t limit, struct buffer *out,
                            struct error *error)
{
    struct stat status;
    const bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    const uintmax_t expected = sized ? (uintmax_t)status.st_size : 0;
    const size_t start = out->size;
    buffer_reserve(out, expected <= limit ? (size_t)expected + 1 : 0);
    while (expected <= limit && out->size - start <= limit) {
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
    error_set(error, "larger than the limit of %zu MiB", limit / MEBI);
    return error_in_file(error, name);
}

static bool read_path(const char *path, size_t limit, struct buffer *out, struct error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) {
        return fail_with_errno(error, "open", path);
    }
    const bool ok = read_descriptor(descriptor, path, limit, out, error);
    close(descriptor);
    return ok;
}

bool file_read(const char *path, struct buffer *out, struct error *error)
{
    if (text_equal(path, "-")) {
        return read_descriptor(STDIN_FILENO, "stdin", LIMIT_UNPACKED_BYTES, out, error);
    }
    return read_path(path, LIMIT_UNPACKED_BYTES, out, error);
}

bool file_read_regular(const char *path, struct buffer *out, struct error *error)
{
    return file_read_at_most(path, LIMIT_UNPACKED_BYTES, out, error);
}

bool file_read_at_most(const char *path, size_t limit, struct buffer *out, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail_with_errno(error, "open", path);
    }
    if (!S_ISREG(status.st_mode)) {
        error_set(error, "not an ordinary file");
        return error_in_file(error, path);
    }
    return read_path(path, limit, out, error);
}

void file_peek_if_longer(const char *path, size_t length, size_t size, struct buffer *out)
{
    struct stat status;
    if (stat(path, &status) != 0 || (uintmax_t)status.st_size <= length) {
        return;
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor >= 0) {
        const size_t before = out->size;
        const ssize_t got = read(descriptor, buffer_extend(out, size), size);
        buffer_truncate(out, before + (size_t)MAX(got, 0));
        close(descriptor);
    }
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

bool file_holds(const char *path, const void *bytes, size_t size)
{
    struct buffer held = {0};
    struct error ignored;
    const bool same = file_read_at_most(path, size, &held, &ignored) && held.size == size &&
                      (size == 0 || memcmp(held.bytes, bytes, size) == 0);
    buffer_clear(&held);
    return same;
}

void file_sync_folder(const char *folder)
{
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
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

char *file_follow_links(const char *path)
{
    char *current = memory_copy(path, strlen(path));
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[4096];
        const ssize_t length = readlink(current, target, sizeof target - 1);
        if (length < 0) {
            break;
        }
        target[length] = '\0';
        char *next = target[0] == '/' ? text_format("%s", target) : path_sibling(current, target);
        free(current);
        current = next;
    }
    return current;
}

char *file_real_path(const char *path)
{
    char *real = realpath(path, NULL);
    if (real) {
        return real;
    }
    char *target = file_follow_links(path);
    char *absolute = path_absolute(target);
    char *folder = path_folder(absolute);
    char *real_folder = realpath(folder, NULL);
    real = path_join(real_folder ? real_folder : folder, path_name(absolute));
    free(real_folder);
    free(folder);
    free(absolute);
    free(target);
    return real;
}

char *file_real_folder(const char *path)
{
    char *real = file_real_path(path);
    char *folder = path_folder(real);
    free(real);
    return folder;
}
