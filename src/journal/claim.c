#include "journal/claim.h"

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
#include "journal/journal.h"

/*
 * A POSIX lock belongs to the process, which cannot see it and loses it by closing any descriptor
 * of the file. So the process must know which locks are its own, and leave them unopened.
 */
static struct claim *own_claims;

char *claim_folder(void)
{
    return path_of_user(USER_STATE, "journal");
}

char *claim_real_path(const char *path)
{
    char *real = realpath(path, NULL);
    if (real) {
        return real;
    }
    char *absolute = path_absolute(path);
    char *folder = path_folder(absolute);
    char *real_folder = realpath(folder, NULL);
    real = path_join(real_folder ? real_folder : folder, path_name(absolute));
    free(real_folder);
    free(folder);
    free(absolute);
    return real;
}

/* How the names of a level's files start. The caller frees it. */
static char *prefix_for(const char *path)
{
    if (!path) {
        return text_format("untitled-");
    }
    char *real = claim_real_path(path);
    char *prefix = text_format("%016" PRIx64 "-", hash_bytes(0, real, strlen(real)));
    free(real);
    return prefix;
}

void claim_init(struct claim *claim, const char *folder, const char *path)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char *prefix = prefix_for(path);
    char *stem = text_format("%s/%s%ld-%jx%08lx", folder, prefix, (long)getpid(),
                             (uintmax_t)now.tv_sec, (unsigned long)now.tv_nsec);
    *claim = (struct claim){
        .lock = text_format("%s.lock", stem),
        .journal = text_format("%s.journal", stem),
        .draft = text_format("%s.new", stem),
    };
    free(stem);
    free(prefix);
}

static void let_go(struct claim *claim)
{
    if (!claim->held) {
        return;
    }
    struct claim **link = &own_claims;
    while (*link != claim) {
        link = &(*link)->next;
    }
    *link = claim->next;
    unlink(claim->lock);
    close(claim->descriptor);
    claim->held = false;
}

static bool create_lock(struct claim *claim, struct error *error)
{
    char *folder = path_folder(claim->lock);
    const bool housed = file_make_folders(folder, S_IRWXU, error);
    free(folder);
    if (!housed) {
        return false;
    }
    claim->descriptor = open(claim->lock, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (claim->descriptor < 0) {
        error_set(error, "cannot create: %s", strerror(errno));
        return error_in_file(error, claim->lock);
    }
    /* On a file system without locks, a journal is still better than none. */
    const struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    fcntl(claim->descriptor, F_SETLKW, &lock);
    claim->held = true;
    claim->next = own_claims;
    own_claims = claim;
    return true;
}

bool claim_take(struct claim *claim, struct error *error)
{
    /* A sweep may remove the file between its creation and its locking. */
    while (!claim->held || !file_exists(claim->lock)) {
        let_go(claim);
        if (!create_lock(claim, error)) {
            return false;
        }
    }
    return true;
}

void claim_clear(struct claim *claim)
{
    let_go(claim);
    free(claim->lock);
    free(claim->journal);
    free(claim->draft);
    *claim = (struct claim){0};
}

static bool is_own(const char *lock)
{
    const struct claim *claim = own_claims;
    while (claim && !text_equal(path_name(claim->lock), path_name(lock))) {
        claim = claim->next;
    }
    return claim != NULL;
}

/* Unless it is held, `descriptor` keeps an editor from taking it until the caller closes that. */
static bool held_by_another(const char *lock, int *descriptor)
{
    const struct flock probe = {.l_type = F_RDLCK, .l_whence = SEEK_SET};
    *descriptor = open(lock, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    return *descriptor >= 0 && fcntl(*descriptor, F_SETLK, &probe) != 0 &&
           (errno == EACCES || errno == EAGAIN);
}

static void close_probe(int descriptor)
{
    if (descriptor >= 0) {
        close(descriptor);
    }
}

bool claim_sweep(const char *file)
{
    const char *extension = path_extension(file);
    char *lock = text_format("%.*slock", (int)(strlen(file) - strlen(extension)), file);
    int descriptor = -1;
    const bool held = is_own(lock) || held_by_another(lock, &descriptor);
    if (!held && text_lists("lock new", extension)) {
        unlink(file);
    }
    close_probe(descriptor);
    free(lock);
    return held;
}

/* The lock's name says who holds it, which the lock itself cannot across machines. */
static long holder_of(const char *folder, const char *name, const char *prefix)
{
    if (!text_starts_with(name, prefix) || !text_equal(path_extension(name), "lock") ||
        is_own(name)) {
        return 0;
    }
    char *lock = path_join(folder, name);
    const char *digits = name + strlen(prefix);
    int descriptor;
    int64_t process;
    const bool held = held_by_another(lock, &descriptor) && number_scan_int(&digits, &process);
    close_probe(descriptor);
    free(lock);
    return held ? (long)process : 0;
}

long journal_holder(const char *path)
{
    char *folder = claim_folder();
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
