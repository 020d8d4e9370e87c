#include "editor/unsaved.h"

#include <string.h>

#include "base/memory.h"
#include "editor/files.h"
#include "format/address.h"
#include "model/object_outline.h"

static void clear_comparison(struct unsaved *unsaved)
{
    for (size_t i = 0; i < unsaved->count; i++) {
        free(unsaved->changes[i].text);
    }
    free(unsaved->changes);
    diff_clear(&unsaved->diff);
    *unsaved = (struct unsaved){.other = unsaved->other, .saved = unsaved->saved};
}

void unsaved_clear(struct unsaved *unsaved)
{
    clear_comparison(unsaved);
    level_free(unsaved->saved);
    free(unsaved->other);
    *unsaved = (struct unsaved){0};
}

static void add_lines(struct unsaved *unsaved, const struct change *change)
{
    struct buffer lines = {0};
    change_write(&unsaved->diff, change, &lines);
    const char *line = buffer_text(&lines);
    for (size_t part = 0; *line != '\0'; part++) {
        const size_t size = strcspn(line, "\n");
        *ARRAY_PUSH(unsaved->changes, unsaved->count) =
            (struct unsaved_change){change, part, memory_copy(line, size)};
        line += size + 1;
    }
    buffer_clear(&lines);
}

void unsaved_refresh(struct unsaved *unsaved, const struct document *document)
{
    clear_comparison(unsaved);
    unsaved->diff = diff_levels(unsaved->saved, document->level);
    for (size_t i = 0; i < unsaved->diff.count; i++) {
        add_lines(unsaved, &unsaved->diff.changes[i]);
    }
}

static struct level *read_saved(struct editor *editor, struct error *error)
{
    const struct document *document = editor->document;
    if (!document->path || !address_exists(document->path)) {
        return level_new_default(files_fresh_game(document->level));
    }
    struct format_options options = files_options(editor, "Comparing");
    options.game = editor->game;
    return files_read(document->path, &options, NULL, NULL, error);
}

/* The file may be a temporary copy, so the paths in it are taken to start where the level's do. */
static struct level *read_other(struct editor *editor, const char *path, struct error *error)
{
    const struct document *document = editor->document;
    struct format_options options = files_options(editor, "Comparing");
    options.game = editor->game;
    options.home = document->path ? document->path : document->home;
    return text_equal(path, NO_VERSION) ? level_new(files_fresh_game(document->level))
                                        : files_read(path, &options, NULL, NULL, error);
}

bool unsaved_read(struct unsaved *unsaved, struct editor *editor, struct error *error)
{
    struct level *saved =
        unsaved->other ? read_other(editor, unsaved->other, error) : read_saved(editor, error);
    if (!saved) {
        return false;
    }
    level_free(unsaved->saved);
    unsaved->saved = saved;
    unsaved_refresh(unsaved, editor->document);
    return true;
}

struct area unsaved_cells(const struct unsaved *unsaved, const struct change *change,
                          const struct document *document)
{
    const struct layer *grid = document_grid(document);
    const void *latest = change->new ? change->new : change->old;
    if (change->type == CHANGE_TILES) {
        return layer_cells_under(grid, layer_box(latest, unsaved->diff.areas[change->area].area));
    }
    if (change->type == CHANGE_SUBJECT && change->subject == SUBJECT_OBJECT) {
        return layer_cells_under(grid, object_bounds(latest));
    }
    return AREA_EMPTY;
}

const char *unsaved_subject(const struct unsaved *unsaved)
{
    return unsaved->other ? "the other version" : "the saved file";
}

void unsaved_summarise(const struct unsaved *unsaved, struct buffer *out)
{
    enum { TILES, OBJECTS, SETTINGS };
    static const char *const nouns[] = {"tile", "object", "setting"};
    size_t totals[COUNT_OF(nouns)] = {0};
    for (size_t i = 0; i < unsaved->count; i++) {
        const struct change *change = unsaved->changes[i].change;
        if (change->type == CHANGE_TILES) {
            totals[TILES] += changed_area_cells(&unsaved->diff.areas[change->area]);
        } else {
            totals[change->subject == SUBJECT_OBJECT ? OBJECTS : SETTINGS]++;
        }
    }
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(nouns); i++) {
        if (totals[i] > 0) {
            buffer_printf(out, "%s%zu %s%s", separator, totals[i], nouns[i],
                          text_plural(totals[i]));
            separator = ", ";
        }
    }
}
