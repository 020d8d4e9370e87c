/* Finding and reading the journals that editors left behind. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/address.h"
#include "format/stored.h"
#include "journal/journal.h"
#include "journal/journal_lock.h"
#include "journal/records.h"
#include "model/derived.h"

/* Enough for the header of a journal whose level has the longest of paths. */
enum { HEADER_BYTES = 16 * 1024 };

struct candidate {
    struct orphan orphan;
    long nanoseconds;
};

static int compare_newest_first(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;
    if (a->orphan.time != b->orphan.time) {
        return a->orphan.time > b->orphan.time ? -1 : 1;
    }
    return (a->nanoseconds < b->nanoseconds) - (a->nanoseconds > b->nanoseconds);
}

/* Fills in all but the journal's own name. One that holds nothing to recover is removed. */
static bool read_candidate_header(const char *file, struct candidate *out)
{
    const int descriptor = open(file, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return false;
    }
    char start[HEADER_BYTES];
    struct stat status;
    const ssize_t size =
        fstat(descriptor, &status) == 0 ? read(descriptor, start, sizeof start) : -1;
    close(descriptor);
    if (size < 0) {
        return false;
    }
    *out = (struct candidate){{.time = status.st_mtim.tv_sec}, status.st_mtim.tv_nsec};
    const enum header_status header =
        records_read_header(start, (size_t)size, (uint64_t)status.st_size, &out->orphan.path,
                            &out->orphan.file_version);
    if (header == HEADER_TRUNCATED) {
        unlink(file);
    }
    return header == HEADER_VALID;
}

/*
 * Fills `out` if the file `name` is an orphaned journal of the level at `address`, or of any level
 * if `address` is NULL.
 */
static bool find_candidate(const char *folder, const char *name, const char *address,
                           struct candidate *out)
{
    char *file = path_join(folder, name);
    if (journal_lock_sweep(file) || !text_equal(path_extension(name), "journal") ||
        !read_candidate_header(file, out)) {
        free(file);
        return false;
    }
    out->orphan.journal = file;
    if (address && !(out->orphan.path && address_same(out->orphan.path, address))) {
        free(out->orphan.path);
        free(file);
        return false;
    }
    return true;
}

void journal_find_orphans(const char *path, struct orphans *out)
{
    char *folder = journal_folder();
    struct texts names = {0};
    struct error ignored; /* no folder, no orphans */
    if (folder) {
        file_list(folder, &names, &ignored);
    }
    struct candidate *found = memory_new(names.count, sizeof *found);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        count += find_candidate(folder, names.items[i], path, &found[count]);
    }
    qsort(found, count, sizeof *found, compare_newest_first);
    orphans_clear(out);
    for (size_t i = 0; i < count; i++) {
        *ARRAY_PUSH(out->items, out->count) = found[i].orphan;
    }
    free(found);
    texts_clear(&names);
    free(folder);
}

void orphans_clear(struct orphans *orphans)
{
    for (size_t i = 0; i < orphans->count; i++) {
        free(orphans->items[i].journal);
        free(orphans->items[i].path);
    }
    free(orphans->items);
    *orphans = (struct orphans){0};
}

struct level *journal_recover(const struct orphan *orphan, struct report *report,
                              struct error *error)
{
    struct buffer bytes = {0};
    struct level *level = file_read_regular(orphan->journal, &bytes, error)
                              ? records_replay(buffer_text(&bytes), bytes.size, report, error)
                              : NULL;
    if (level) {
        stored_read_inheritance(level, false);
        level_derive_all(level); /* the journal records edits, and not what follows from them */
    } else {
        error_in_file(error, orphan->journal);
    }
    buffer_clear(&bytes);
    return level;
}

void journal_remove_orphan(const struct orphan *orphan)
{
    unlink(orphan->journal);
}
