#include "journal/journal_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/table.h"
#include "format/address.h"
#include "journal/journal.h"

/*
 * A POSIX lock belongs to the process, which cannot see it and loses it by closing any descriptor
 * of the file. So the process must know which locks are its own, and leave them unopened.
 */
static struct journal_lock *own_locks;

char *journal_folder(void)
{
    return path_of_user(USER_STATE, "journal");
}

/* Returns how the names of a level's files start. The caller frees it. */
static char *prefix_for(const char *path)
{
    if (!path) {
        return text_format("untitled-");
    }
    char *real = address_canonical(path);
    char *prefix = text_format("%016" PRIx64 "-", hash_bytes(0, real, strlen(real)));
    free(real);
    return prefix;
}

void journal_lock_init(struct journal_lock *lock, const char *folder, const char *path)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char *prefix = prefix_for(path);
    char *stem = text_format("%s/%s%ld-%jx%08lx", folder, prefix, (long)getpid(),
                             (uintmax_t)now.tv_sec, (unsigned long)now.tv_nsec);
    *lock = (struct journal_lock){
        .lock_file = text_format("%s.lock", stem),
        .journal = text_format("%s.journal", stem),
        .draft = text_format("%s.new", stem),
    };
    free(stem);
    free(prefix);
}

static void release_lock(struct journal_lock *lock)
{
    if (!lock->held) {
        return;
    }
    struct journal_lock **link = &own_locks;
    while (*link != lock) {
        link = &(*link)->next;
    }
    *link = lock->next;
    unlink(lock->lock_file);
    close(lock->descriptor);
    lock->held = false;
}

static bool create_lock(struct journal_lock *lock, struct error *error)
{
    char *folder = path_folder(lock->lock_file);
    const bool has_folder = file_make_folders(folder, S_IRWXU, error);
    free(folder);
    if (!has_folder) {
        return false;
    }
    lock->descriptor = open(lock->lock_file, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock->descriptor < 0) {
        error_set(error, "cannot create: %s", strerror(errno));
        return error_in_file(error, lock->lock_file);
    }
    /* On a file system without locks, a journal is still better than none. */
    const struct flock exclusive = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    fcntl(lock->descriptor, F_SETLKW, &exclusive);
    lock->held = true;
    lock->next = own_locks;
    own_locks = lock;
    return true;
}

bool journal_lock_take(struct journal_lock *lock, struct error *error)
{
    /* A sweep may remove the file between its creation and its locking. */
    while (!lock->held || !file_exists(lock->lock_file)) {
        release_lock(lock);
        if (!create_lock(lock, error)) {
            return false;
        }
    }
    return true;
}

void journal_lock_clear(struct journal_lock *lock)
{
    release_lock(lock);
    free(lock->lock_file);
    free(lock->journal);
    free(lock->draft);
    *lock = (struct journal_lock){0};
}

static bool is_own(const char *lock_file)
{
    const struct journal_lock *lock = own_locks;
    while (lock && !text_equal(path_name(lock->lock_file), path_name(lock_file))) {
        lock = lock->next;
    }
    return lock != NULL;
}

/* Unless it is held, `descriptor` keeps an editor from taking it until the caller closes that. */
static bool held_by_another(const char *lock_file, int *descriptor)
{
    const struct flock probe = {.l_type = F_RDLCK, .l_whence = SEEK_SET};
    *descriptor = open(lock_file, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    return *descriptor >= 0 && fcntl(*descriptor, F_SETLK, &probe) != 0 &&
           (errno == EACCES || errno == EAGAIN);
}

static void close_probe(int descriptor)
{
    if (descriptor >= 0) {
        close(descriptor);
    }
}

bool journal_lock_sweep(const char *file)
{
    const char *extension = path_extension(file);
    char *lock_file = text_format("%.*slock", (int)(strlen(file) - strlen(extension)), file);
    int descriptor = -1;
    const bool held = is_own(lock_file) || held_by_another(lock_file, &descriptor);
    if (!held && text_lists("lock new", extension)) {
        unlink(file);
    }
    close_probe(descriptor);
    free(lock_file);
    return held;
}

/* The lock's name says who holds it, which the lock itself cannot across machines. */
static long holder_of(const char *folder, const char *name, const char *prefix)
{
    if (!text_starts_with(name, prefix) || !text_equal(path_extension(name), "lock") ||
        is_own(name)) {
        return 0;
    }
    char *lock_file = path_join(folder, name);
    const char *digits = name + strlen(prefix);
    int descriptor;
    int64_t process;
    const bool held = held_by_another(lock_file, &descriptor) && number_scan_int(&digits, &process);
    close_probe(descriptor);
    free(lock_file);
    return held ? (long)process : 0;
}

long journal_holder(const char *path)
{
    char *folder = journal_folder();
    char *prefix = prefix_for(path);
    struct texts names = {0};
    struct error ignored; /* no folder, no editors */
    long holder = 0;
    if (folder && path && file_list(folder, &names, &ignored)) {
        for (size_t i = 0; holder == 0 && i < names.count; i++) {
            holder = holder_of(folder, names.items[i], prefix);
        }
    }
    texts_clear(&names);
    free(prefix);
    free(folder);
    return holder;
}
