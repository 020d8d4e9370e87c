/*
 * Keeping a journal: a checkpoint, then a record for each edit. While the level is as it was saved,
 * the file has the draft's name, which recovery ignores; so the first edit costs a
 * record and a rename, whatever the level's size. Whenever a record will not do, a new checkpoint
 * replaces the file in one rename.
 */
#include "journal/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "journal/effects.h"
#include "journal/journal_lock.h"
#include "journal/records.h"

enum { NO_FILE = -1 };

/* A file is rewritten once its edits outweigh its checkpoint by this much. */
#define SLACK_BYTES MEBI

/* While writes are failing, a checkpoint larger than this is tried when idle, not with each edit.
 */
#define QUICK_CHECKPOINT_BYTES (4 * MEBI)

struct journal {
    struct history *history;
    char *folder;
    char *path; /* absolute, of the level; NULL for an untitled one */
    uint64_t file_version;
    struct journal_lock lock;
    bool has_saved_state;
    uint64_t saved_serial;

    int descriptor;
    struct recorder recorder;
    size_t size;
    /* The size of the latest checkpoint built, even if it was not written. */
    size_t checkpoint_size;
    size_t rewrite_at;
    bool is_draft;
    bool incomplete; /* the file lacks an edit, so no record may be added to it */
    bool unsynced;   /* the file needs a sync, or is incomplete with no retry since the last edit */
    bool renamed;    /* the file was renamed, so the folder needs a sync too */

    bool failing;
    bool error_reported;
    struct error error;
};

static void record_error(struct journal *journal, const struct error *error)
{
    if (!journal->failing) {
        journal->failing = true;
        journal->error_reported = false;
        journal->error = *error;
    }
}

static bool fail_to_write(const struct journal *journal, struct error *error)
{
    error_set(error, "cannot write the journal: %s", strerror(errno));
    return error_in_file(error, journal->folder);
}

static void close_file(struct journal *journal)
{
    if (journal->descriptor != NO_FILE) {
        close(journal->descriptor);
    }
    journal->descriptor = NO_FILE;
    recorder_clear(&journal->recorder);
}

static void remove_file(struct journal *journal)
{
    close_file(journal);
    unlink(journal->is_draft ? journal->lock.draft : journal->lock.journal);
    journal->is_draft = false;
    journal->incomplete = false;
    journal->unsynced = false;
}

static bool is_as_saved(const struct journal *journal)
{
    return journal->has_saved_state && history_serial(journal->history) == journal->saved_serial;
}

/* Returns the new file's descriptor. After a failure, a file with edits is as it was. */
static int replace_file(struct journal *journal, const struct buffer *bytes, struct error *error)
{
    const struct journal_lock *lock = &journal->lock;
    if (bytes->size > LIMIT_UNPACKED_BYTES) {
        errno = EFBIG;
        fail_to_write(journal, error);
        return NO_FILE;
    }
    const int descriptor =
        open(lock->draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    /* Sync before the rename, or a power cut could lose edits that were safe in the old file. */
    const bool replacing = journal->descriptor != NO_FILE && !journal->is_draft;
    if (descriptor >= 0 && file_write_all(descriptor, bytes->bytes, bytes->size) &&
        (!replacing || fsync(descriptor) == 0) &&
        (is_as_saved(journal) || rename(lock->draft, lock->journal) == 0)) {
        return descriptor;
    }
    fail_to_write(journal, error);
    if (descriptor >= 0) {
        close(descriptor);
        unlink(lock->draft);
    }
    return NO_FILE;
}

static bool write_checkpoint(struct journal *journal, struct error *error)
{
    if (!journal_lock_take(&journal->lock, error)) {
        return false;
    }
    struct recorder recorder = {0};
    struct buffer bytes = {0};
    records_add_header(&bytes, journal->path, journal->file_version);
    const size_t start = record_begin(&bytes);
    recorder_add_checkpoint(&recorder, history_level(journal->history), &bytes);
    record_end(&bytes, start);
    const int descriptor = replace_file(journal, &bytes, error);
    journal->checkpoint_size = bytes.size;
    buffer_clear(&bytes);
    if (descriptor == NO_FILE) {
        recorder_clear(&recorder);
        return false;
    }
    close_file(journal);
    journal->descriptor = descriptor;
    journal->recorder = recorder;
    journal->size = journal->checkpoint_size;
    journal->rewrite_at = 2 * journal->size + SLACK_BYTES;
    journal->is_draft = is_as_saved(journal);
    journal->incomplete = false;
    journal->unsynced = !journal->is_draft;
    journal->renamed = true;
    journal->failing = false;
    return true;
}

static void try_checkpoint(struct journal *journal)
{
    struct error error;
    if (!write_checkpoint(journal, &error)) {
        record_error(journal, &error);
    }
}

static bool has_usable_file(const struct journal *journal)
{
    struct stat status;
    return journal->descriptor != NO_FILE && !journal->incomplete &&
           fstat(journal->descriptor, &status) == 0 && status.st_nlink > 0;
}

static bool append_edit(struct journal *journal, const struct delta *deltas, size_t count)
{
    const struct level *level = history_level(journal->history);
    struct buffer bytes = {0};
    const size_t start = record_begin(&bytes);
    const bool encoded = recorder_add_edit(&journal->recorder, level, deltas, count, &bytes);
    record_end(&bytes, start);
    journal->size += bytes.size;
    const bool written = encoded && journal->size <= LIMIT_UNPACKED_BYTES &&
                         file_write_all(journal->descriptor, bytes.bytes, bytes.size);
    buffer_clear(&bytes);
    return written;
}

static bool set_draft(struct journal *journal, bool is_draft)
{
    const struct journal_lock *lock = &journal->lock;
    if (journal->is_draft != is_draft) {
        if (rename(is_draft ? lock->journal : lock->draft,
                   is_draft ? lock->draft : lock->journal) != 0) {
            return false;
        }
        journal->is_draft = is_draft;
        journal->renamed = true;
    }
    return true;
}

/* A failure loses nothing, since there are no unsaved edits. The first edit tries again. */
static void write_draft_checkpoint(struct journal *journal)
{
    struct error ignored;
    write_checkpoint(journal, &ignored);
}

static void record_history_change(void *context, const struct delta *deltas, size_t count)
{
    struct journal *journal = context;
    const bool as_saved = is_as_saved(journal);
    journal->unsynced = !as_saved;
    journal->incomplete = !has_usable_file(journal) || !append_edit(journal, deltas, count) ||
                          !set_draft(journal, as_saved);
    if (journal->incomplete && as_saved) {
        remove_file(journal);
    } else if (journal->incomplete) {
        if (!journal->failing || journal->checkpoint_size <= QUICK_CHECKPOINT_BYTES) {
            try_checkpoint(journal);
        }
    } else if (journal->size >= journal->rewrite_at && !as_saved) {
        struct error ignored; /* the long file is as good as the short one would have been */
        journal->rewrite_at = 2 * journal->size;
        write_checkpoint(journal, &ignored);
    }
}

/* Points the journal at the level at `path`, and takes that level's lock. */
static void lock_level(struct journal *journal, const char *path, uint64_t file_version)
{
    char *absolute = path ? path_absolute(path) : NULL;
    struct error error;
    journal_lock_clear(&journal->lock);
    journal_lock_init(&journal->lock, journal->folder, absolute);
    free(journal->path);
    journal->path = absolute;
    journal->file_version = file_version;
    if (!journal_lock_take(&journal->lock, &error)) {
        record_error(journal, &error);
    }
}

static void journal_free(struct journal *journal)
{
    history_observe(journal->history, NULL, NULL);
    if (journal->is_draft) {
        remove_file(journal);
    }
    close_file(journal);
    journal_lock_clear(&journal->lock);
    free(journal->folder);
    free(journal->path);
    free(journal);
}

struct journal *journal_start(struct history *history, const char *path, uint64_t file_version,
                              bool modified, struct error *error)
{
    char *folder = journal_folder();
    if (!folder) {
        error_set(error, "neither HOME nor XDG_STATE_HOME says where to keep a journal");
        return NULL;
    }
    struct journal *journal = memory_new(1, sizeof *journal);
    journal->history = history;
    journal->folder = folder;
    journal->descriptor = NO_FILE;
    journal->has_saved_state = !modified;
    journal->saved_serial = history_serial(history);
    lock_level(journal, path, file_version);
    if (!modified) {
        write_draft_checkpoint(journal);
    } else if (!write_checkpoint(journal, error)) {
        journal_free(journal);
        return NULL;
    }
    /* The caller may be about to remove the orphan that the level came from. */
    journal_sync(journal);
    history_observe(history, record_history_change, journal);
    return journal;
}

void journal_saved(struct journal *journal, const char *path, uint64_t file_version)
{
    if (journal) {
        remove_file(journal);
        journal->has_saved_state = true;
        journal->saved_serial = history_serial(journal->history);
        lock_level(journal, path, file_version);
        write_draft_checkpoint(journal);
    }
}

bool journal_needs_sync(const struct journal *journal)
{
    return journal && journal->unsynced;
}

void journal_sync(struct journal *journal)
{
    if (!journal_needs_sync(journal)) {
        return;
    }
    if (journal->incomplete) {
        try_checkpoint(journal);
    }
    if (!journal->incomplete && fsync(journal->descriptor) != 0) {
        struct error error;
        fail_to_write(journal, &error);
        record_error(journal, &error);
        journal->incomplete = true;
    }
    if (journal->renamed) {
        file_sync_folder(journal->folder);
    }
    journal->renamed = false;
    journal->unsynced = false;
}

bool journal_take_error(struct journal *journal, struct error *error)
{
    if (!journal || !journal->failing || journal->error_reported) {
        return false;
    }
    journal->error_reported = true;
    *error = journal->error;
    return true;
}

void journal_close(struct journal *journal)
{
    if (journal) {
        journal->unsynced = journal->unsynced || journal->incomplete;
        journal_sync(journal);
        journal_free(journal);
    }
}

void journal_discard(struct journal *journal)
{
    if (journal) {
        remove_file(journal);
        journal_free(journal);
    }
}
