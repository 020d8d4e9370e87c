#include "laws/trial.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "diff/diff.h"
#include "editor/phrase.h"
#include "format/registry.h"

static const struct format_options no_options;

char *source_path(const char *name)
{
    const char *source = getenv("WOWED_SOURCE");
    return path_join(source ? source : ".", name);
}

uint64_t seed_count(uint64_t usual)
{
    const char *asked = getenv("WOWED_SEEDS");
    return asked ? strtoull(asked, NULL, 10) : usual;
}

static void copy_tree(const char *from, const char *to)
{
    struct error error;
    if (!file_is_folder(from)) {
        struct buffer bytes = {0};
        assert_ok(file_read(from, &bytes, &error), &error);
        assert_ok(file_replace(to, bytes.bytes, bytes.size, &error), &error);
        buffer_clear(&bytes);
        return;
    }
    struct texts names = {0};
    assert_ok(file_make_folders(to, 0700, &error) && file_list(from, &names, &error), &error);
    for (size_t i = 0; i < names.count; i++) {
        char *source = path_join(from, names.items[i]);
        char *target = path_join(to, names.items[i]);
        copy_tree(source, target);
        free(source);
        free(target);
    }
    texts_clear(&names);
}

void trial_restore_files(const struct trial *trial)
{
    char *samples = source_path("tests/laws/samples");
    char *own = path_join(samples, trial->format->name);
    copy_tree(own, trial->folder);
    free(own);
    free(samples);
}

int trial_set_up(void **state)
{
    struct trial *trial = *state;
    const char *temporary = getenv("TMPDIR");
    trial->folder = path_join(temporary ? temporary : "/tmp", "wowed-XXXXXX");
    assert_non_null(mkdtemp(trial->folder));
    trial->address = path_join(trial->folder, trial->name);
    trial_restore_files(trial);
    fixture_open(&trial->fixture, "plain");
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

int trial_tear_down(void **state)
{
    struct trial *trial = *state;
    fixture_close(&trial->fixture);
    const int result = nftw(trial->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    buffer_clear(&trial->story);
    free(trial->folder);
    free(trial->address);
    return result;
}

void trial_open(struct trial *trial, uint64_t seed)
{
    struct editor_fixture *fixture = &trial->fixture;
    trial_restore_files(trial);
    fixture_run(fixture, "close!");
    fixture_run(fixture, "open \"%s\"", trial->address);
    struct document *document = fixture->editor->document;
    for (size_t i = 0; i < document->level->layer_count; i++) {
        document_set_switches(document, document->level->layers[i], 0);
    }
    buffer_clear(&trial->story);
    buffer_printf(&trial->story, "seed %" PRIu64 ":", seed);
}

const struct level *trial_level(const struct trial *trial)
{
    return trial->fixture.editor->document->level;
}

bool trial_try(struct trial *trial, const char *format, ...)
{
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    const bool ok = fixture_try(&trial->fixture, "%s", line.bytes);
    if (ok) {
        buffer_printf(&trial->story, " %s;", line.bytes);
    }
    buffer_clear(&line);
    return ok;
}

bool trial_select(struct trial *trial, struct key key)
{
    struct buffer name = {0};
    phrase_key(key, &name);
    const bool ok = trial_try(trial, "select %s", name.bytes);
    buffer_clear(&name);
    return ok;
}

struct cell trial_pick_cell(const struct trial *trial, struct dice *dice)
{
    const struct document *document = trial->fixture.editor->document;
    const struct area bounds = level_bounds(document->level, document_grid(document));
    const int32_t x = dice_roll(dice, bounds.left, MAX(bounds.left, bounds.right));
    return (struct cell){x, dice_roll(dice, bounds.top, MAX(bounds.top, bounds.bottom))};
}

struct level *trial_load(struct trial *trial)
{
    struct error error;
    struct level *level = format_load(trial->address, &no_options, NULL, NULL, &error);
    if (!level) {
        trial_complain(trial, error.message);
    }
    assert_non_null(level);
    return level;
}

/* Whether a note of the save says that the level will not come back as it is. */
static bool warns_of_change(const struct format *format, const struct note *note)
{
    return strstr(note->text, "will be back") || strstr(note->text, "would drop it") ||
           (format->tidies && note->kind == NOTE_WARNING);
}

struct level *trial_save_and_load(struct trial *trial, const struct level *level)
{
    struct report report = {0};
    struct error error;
    const bool saved =
        format_save(level, trial->address, trial->format, &no_options, &report, &error);
    /* A grid stores no layers, and always opens with the empty ones of its game. */
    bool listed =
        !saved || (trial->format->is_int_grid && level->layer_count < level->game->layer_count);
    for (size_t i = 0; i < report.count; i++) {
        listed = listed || warns_of_change(trial->format, &report.notes[i]);
    }
    report_clear(&report);
    return listed ? NULL : trial_load(trial);
}

void trial_complain(struct trial *trial, const char *complaint)
{
    char *text = text_format("%s\n%s", buffer_text(&trial->story), complaint);
    for (const char *line = text; *line; line += strspn(line, "\n")) {
        const size_t length = strcspn(line, "\n");
        printf("# %.*s\n", (int)length, line);
        line += length;
    }
    trial->complaints++;
    free(text);
}

bool trial_expect_equal(struct trial *trial, const struct level *expected,
                        const struct level *actual)
{
    if (level_equal(expected, actual)) {
        return true;
    }
    struct diff diff = diff_levels(expected, actual);
    struct buffer text = {0};
    for (size_t i = 0; i < diff.count; i++) {
        change_write(&diff, &diff.changes[i], &text);
    }
    trial_complain(trial, buffer_text(&text));
    buffer_clear(&text);
    diff_clear(&diff);
    return false;
}

void trial_assert_equal(struct trial *trial, const struct level *expected,
                        const struct level *actual)
{
    assert_true(trial_expect_equal(trial, expected, actual));
}
