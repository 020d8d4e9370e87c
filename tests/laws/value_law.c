/*
 * A change to any one value of a file is refused, or is on the list of spelling in doc/spelling.md,
 * or is shown by diff and survives a merge. This knows no syntax: it changes each word and number
 * of the file in turn. A file that is not text is changed by way of its .level.
 */
#include <ctype.h>
#include <stdio.h>

#include "base/file.h"
#include "base/memory.h"
#include "diff/diff.h"
#include "format/address.h"
#include "format/registry.h"
#include "laws/trial.h"
#include "merge/merge.h"

/* A row of cells would otherwise take most of the time. */
enum { MOST_CHANGES_PER_KEY = 8 };

static const char word_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
static const struct format_options no_options;

struct study {
    struct trial *trial;
    char *path;
    bool is_text;
    struct buffer text;        /* the file, or else its .level */
    struct buffer spelling;    /* the format's rows of the documented table */
    char element[64], key[64]; /* the latest of each before the word that is being changed */
    size_t shown;
};

static void add_spelling_rows(const char *format, struct buffer *out)
{
    char *path = source_path("doc/spelling.md");
    char *start = text_format("\n| `%s` |", format);
    struct buffer page = {0};
    struct error error;
    assert_ok(file_read(path, &page, &error), &error);
    for (const char *row = buffer_text(&page); (row = strstr(row, start)); row++) {
        buffer_add(out, row + strlen(start), strcspn(row + strlen(start), "|"));
    }
    buffer_clear(&page);
    free(start);
    free(path);
}

/* The table names a key alone, or with its XML element as `<image width>`. */
static bool is_spelling(struct study *study)
{
    char *alone = text_format("`%s`", study->key);
    char *qualified = text_format("`<%s %s>`", study->element, study->key);
    const char *listed = buffer_text(&study->spelling);
    const bool found = strstr(listed, alone) || strstr(listed, qualified);
    free(alone);
    free(qualified);
    return found;
}

/* NULL if the text is refused, or holds what the format cannot. */
static struct level *load_text(const struct study *study, const struct buffer *text)
{
    struct error error;
    if (study->is_text) {
        return format_load_bytes(study->trial->address, text->bytes, text->size, &no_options, NULL,
                                 NULL, &error);
    }
    struct level *draft =
        format_load_bytes(study->path, text->bytes, text->size, &no_options, NULL, NULL, &error);
    struct level *level = draft ? trial_save_and_load(study->trial, draft) : NULL;
    level_free(draft);
    return level;
}

static bool diff_shows_a_change(const struct level *old, const struct level *new)
{
    struct diff diff = diff_levels(old, new);
    const bool shows = diff.count > 0;
    diff_clear(&diff);
    return shows;
}

/* A merge that fails or conflicts, or whose result cannot be saved, has said so. */
static void assert_survives_merge(struct study *study, const struct buffer *changed,
                                  const struct level *expected)
{
    struct level *base = load_text(study, &study->text);
    struct level *theirs = load_text(study, changed);
    struct merge merge;
    struct error error;
    if (merge_levels(base, load_text(study, &study->text), theirs, NULL, &merge, NULL, &error)) {
        merge_apply_order(&merge);
        struct level *saved = trial_save_and_load(study->trial, history_level(merge.history));
        if (saved && merge.conflict_count == 0) {
            trial_expect_equal(study->trial, expected, saved);
        }
        level_free(saved);
    }
    merge_clear(&merge);
    level_free(base);
    level_free(theirs);
}

static void add_other_word(const char *word, size_t length, struct buffer *out)
{
    static const char *const opposites[] = {"true", "false", "yes", "no", "1", "0"};
    for (size_t i = 0; i < COUNT_OF(opposites); i++) {
        if (strlen(opposites[i]) == length && memcmp(word, opposites[i], length) == 0) {
            buffer_add_text(out, opposites[i ^ 1]);
            return;
        }
    }
    /* The last digits of a fraction may lie beyond the precision of its format. */
    const char *point = memchr(word, '.', length);
    const size_t at = point && point > word ? (size_t)(point - word) - 1 : length - 1;
    const char *others = word[at] == '.' ? ".#" : "ab"; /* a dot is an empty cell in a .level */
    const char *cycle = isdigit((unsigned char)word[at]) ? "0123456789" : others;
    const char *found = strchr(cycle, word[at]);
    buffer_add(out, word, at);
    buffer_add_char(out, found && found[1] ? found[1] : cycle[0]);
    buffer_add(out, word + at + 1, length - at - 1);
}

static void try_change(struct study *study, const struct level *original, const char *word,
                       size_t length)
{
    struct buffer *story = &study->trial->story;
    struct buffer changed = {0};
    buffer_add(&changed, study->text.bytes, (size_t)(word - study->text.bytes));
    add_other_word(word, length, &changed);
    buffer_add_text(&changed, word + length);
    buffer_clear(story);
    buffer_printf(story, "%.*s after `%s`, at byte %td", (int)length, word, study->key,
                  word - study->text.bytes);
    struct level *level = is_spelling(study) ? NULL : load_text(study, &changed);
    if (level && diff_shows_a_change(original, level)) {
        study->shown++;
        assert_survives_merge(study, &changed, level);
    } else if (level && study->is_text) {
        trial_complain(study->trial, "diff overlooks it, and doc/spelling.md does not list it");
    }
    level_free(level);
    buffer_clear(&changed);
}

/* A key is a name that "=" or ":" follows, perhaps after a closing quote or a space. */
static bool is_key(const char *word, size_t length)
{
    const char next = word[length + strspn(word + length, "\" ")];
    return !isdigit((unsigned char)*word) && (next == '=' || next == ':');
}

static void try_each_value(struct study *study, const struct level *original)
{
    size_t changes = 0;
    for (const char *at = buffer_text(&study->text); *at;) {
        const size_t length = strspn(at, word_characters);
        if (text_starts_with(at, "<?")) {
            at += strcspn(at, ">");
        } else if (*at == '=' && text_ends_with_nocase(study->key, ".style")) {
            at += strcspn(at, "\n");
        } else if (length > 0 && at > study->text.bytes && at[-1] == '<') {
            snprintf(study->element, sizeof study->element, "%.*s", (int)length, at);
            text_store(study->key, sizeof study->key, "");
            try_change(study, original, at, length);
        } else if (length > 0 && is_key(at, length)) {
            snprintf(study->key, sizeof study->key, "%.*s", (int)length, at);
            changes = 0;
        } else if (length > 0 && changes++ < MOST_CHANGES_PER_KEY) {
            try_change(study, original, at, length);
        }
        at += MAX(length, 1);
    }
}

void a_changed_value_is_spelling_or_is_diffed_and_merged(void **state)
{
    struct trial *trial = *state;
    struct study study = {trial, address_path(trial->address)};
    struct level *original = trial_load(trial);
    struct report report = {0};
    struct error error;
    study.is_text = file_read_regular(study.path, &study.text, &error) &&
                    strlen(buffer_text(&study.text)) == study.text.size;
    if (!study.is_text) {
        free(study.path);
        study.path = text_format("%s/draft.level", trial->folder);
        buffer_clear(&study.text);
        assert_ok(format_save_bytes(original, study.path, lossless_format, &no_options, &study.text,
                                    &report, &error),
                  &error);
    }
    add_spelling_rows(trial->format->name, &study.spelling);
    try_each_value(&study, original);
    assert_int_equal(trial->complaints, 0);
    assert_true(study.shown > 0);
    report_clear(&report);
    level_free(original);
    buffer_clear(&study.text);
    buffer_clear(&study.spelling);
    free(study.path);
}
