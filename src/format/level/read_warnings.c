/* Warns of what is valid in a .level, but is probably a typing error. */
#include <inttypes.h>
#include <string.h>

#include "base/encoding.h"
#include "base/suggest.h"
#include "format/level/place.h"
#include "format/level/reading.h"
#include "syntax/data/lines.h"

/* A mistyped name would otherwise make a new layer silently. Quotes say that it is meant. */
static void warn_of_layer_name(const struct reading *from, size_t position)
{
    const struct game *game = from->level->game;
    const struct data_entry *pair = data_find(from->layer_nodes[position], "Name");
    const char *name = from->level->layers[position]->name;
    struct suggestion nearest = suggestion_for(name);
    for (size_t i = 0; i < game->layer_count; i++) {
        if (!from->layer_nodes[i]) {
            suggestion_offer(&nearest, game->layers[i]->name);
        }
    }
    const char *hint =
        line_has_trailing_comment(name) ? "; a comment needs a line of its own" : nearest.hint;
    if (*hint && !pair->quoted) {
        report_add(from->report, NOTE_WARNING,
                   "line %" PRIu32 ": the game has no layer '%s', so it is a new one%s", pair->line,
                   name, hint);
    }
}

static void warn_of_units(const struct reading *from, const struct data_entry *node)
{
    for (const struct data_entry *pair = data_first(node); pair; pair = data_next(node, pair)) {
        if (pair->value && place_unit_is_ambiguous(pair->value) &&
            text_lists(PLACE_KEYS " Offset", pair->key)) {
            report_add(from->report, NOTE_WARNING,
                       "line %" PRIu32 ": the first number of '%s' is in cells; each needs its px",
                       pair->line, pair->value);
        }
    }
}

/* The file's lines, which are decoded again only if a block has comments or blank lines. */
struct source_lines {
    const struct buffer *bytes;
    struct buffer text;
    struct line line;
};

/* # is the usual symbol for solid ground, so a row that lacks its key passes for a comment. */
static void warn_of_comments(const struct reading *from, const struct data_entry *block,
                             struct source_lines *file)
{
    struct error unreachable; /* it has been decoded before */
    struct line *line = &file->line;
    if (block->end_line - block->line == block->descendants + 1) {
        return;
    }
    if (!line->next) {
        buffer_add(&file->text, file->bytes->bytes, file->bytes->size);
        encoding_decode(&file->text, &unreachable);
        line->next = buffer_text(&file->text);
    }
    while (line->number < block->end_line && line_next(line)) {
        if (line->number > block->line && line->size > 1 && *line->text == '#' &&
            !memchr(line->text, ' ', line->size) && !memchr(line->text, '=', line->size)) {
            report_add(from->report, NOTE_WARNING,
                       "line %" PRIu32 " is a comment; start it with 'Row=' if it is a row, or "
                       "with '# ' if not",
                       line->number);
        }
    }
}

void reading_warnings(const struct reading *from, const struct buffer *bytes)
{
    const struct level *level = from->level;
    for (size_t i = level->game->layer_count; from->implies_layers && i < level->layer_count; i++) {
        if (from->layer_nodes[i]) {
            warn_of_layer_name(from, i);
        }
    }
    struct source_lines file = {.bytes = bytes};
    for (const struct data_entry *node = from->node; node <= from->node + from->node->descendants;
         node++) {
        if (data_is_node(node, "Block")) {
            warn_of_comments(from, node, &file);
        } else if (!node->value) {
            warn_of_units(from, node);
        }
    }
    buffer_clear(&file.text);
}
