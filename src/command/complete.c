#include "command/complete.h"

#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "editor/selection.h"
#include "format/game/game_file.h"
#include "runner/command.h"

enum { MOST_OFFERS = 1000 };

struct completion {
    const struct document *document; /* may be NULL */
    const struct words *words;
    const char *typed; /* the last word so far, unquoted */
    struct texts *out;
};

/* Offers `head` and `tail` joined, if that continues what was typed. */
static void offer(const struct completion *completion, const char *head, const char *tail)
{
    char *word = text_format("%s%s", head, tail);
    struct buffer quoted = {0};
    if (text_starts_with(word, completion->typed) && completion->out->count < MOST_OFFERS) {
        word_write(word, &quoted);
        /* A folder's quote stays open, for the rest of the path. */
        buffer_truncate(&quoted, quoted.size - text_ends_with_nocase(quoted.bytes, "/\""));
        if (!texts_contain(completion->out, quoted.bytes)) {
            texts_add(completion->out, quoted.bytes);
        }
    }
    buffer_clear(&quoted);
    free(word);
}

static void offer_each(const struct completion *completion, const char *head, const char *words)
{
    while (*words) {
        const size_t length = strcspn(words, "|");
        char *word = memory_copy(words, length);
        offer(completion, head, word);
        free(word);
        words += length + (words[length] == '|');
    }
}

static void offer_commands(const struct completion *completion)
{
    for (const struct command_group *group = command_groups; group->title; group++) {
        for (const struct command *command = group->commands; command->name; command++) {
            offer(completion, command->name, "");
        }
    }
    texts_sort(completion->out);
}

/* The path starts `skipped` bytes into the word. */
static void offer_paths(const struct completion *completion, size_t skipped)
{
    const char *name = path_name(completion->typed + skipped);
    char *head = memory_copy(completion->typed, (size_t)(name - completion->typed));
    char *folder = settings_expand_path(head[skipped] ? head + skipped : ".", NULL);
    struct texts names = {0};
    struct error ignored; /* a folder that cannot be listed offers nothing */
    file_list(folder, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        if (text_starts_with(names.items[i], name) && (names.items[i][0] != '.' || *name == '.')) {
            char *path = path_join(folder, names.items[i]);
            char *tail = text_format("%s%s", names.items[i], file_is_folder(path) ? "/" : "");
            offer(completion, head, tail);
            free(tail);
            free(path);
        }
    }
    texts_clear(&names);
    free(folder);
    free(head);
}

static void offer_games(const struct completion *completion)
{
    struct texts names = {0};
    game_list(&names);
    for (size_t i = 0; i < names.count; i++) {
        offer(completion, names.items[i], "");
    }
    texts_clear(&names);
}

static void offer_values(const struct completion *completion, const struct field *field,
                         const char *head)
{
    for (size_t i = 0; i < field->choice_count; i++) {
        offer(completion, head, field->choices[i].name);
    }
    if (field->type == FIELD_BOOL) {
        offer_each(completion, head, "yes|no");
    } else if (field->type == FIELD_ATTACHMENT || field->type == FIELD_PATH) {
        offer_paths(completion, strlen(head));
    }
}

static void offer_fields(const struct completion *completion, const struct schema *schema,
                         const struct value *fields)
{
    for (size_t i = 0; i < schema->count; i++) {
        char *head = text_format("%s=", schema->fields[i].name);
        if (text_starts_with(completion->typed, head)) {
            offer_values(completion, &schema->fields[i], head);
        } else {
            offer(completion, head, "");
        }
        free(head);
    }
    for (size_t i = 0; fields && i < fields->count && !strchr(completion->typed, '='); i++) {
        offer(completion, fields->members[i].key, "=");
    }
}

static void offer_assignments(const struct completion *completion, size_t index)
{
    const struct level *level = completion->document->level;
    const char *first = index > 0 ? completion->words->items[1] : "";
    const struct object *selected = selection_first(completion->document);
    const struct kind *kind = game_kind(level->game, first);
    if (!text_equal(completion->words->items[0], "set")) {
        offer_fields(completion, kind ? &kind->schema : &(struct schema){0}, NULL);
    } else if (text_equal(first, "level")) {
        offer_fields(completion, &level->game->schema, &level->fields);
    } else if (selected) {
        offer_fields(completion, &selected->kind->schema, &selected->fields);
    }
    if (index == 0) {
        offer(completion, "level", "");
    }
}

static void offer_field_names(const struct completion *completion, const struct schema *schema,
                              const struct value *fields)
{
    for (size_t i = 0; i < schema->count; i++) {
        offer(completion, schema->fields[i].name, "");
    }
    for (size_t i = 0; fields && i < fields->count; i++) {
        offer(completion, fields->members[i].key, "");
    }
}

static void offer_fields_to_unset(const struct completion *completion, size_t index)
{
    const struct level *level = completion->document->level;
    const struct object *selected = selection_first(completion->document);
    if (index > 0 && text_equal(completion->words->items[1], "level")) {
        offer_field_names(completion, &level->game->schema, &level->fields);
    } else if (selected) {
        offer_field_names(completion, &selected->kind->schema, &selected->fields);
    }
    if (index == 0) {
        offer(completion, "level", "");
    }
}

/* Offers the names of the kind's fields or, after a name and its operator, that field's values. */
static void offer_tests_of_kind(const struct completion *completion, const struct kind *kind)
{
    const char *typed = completion->typed;
    const size_t name_length = strcspn(typed, "!<=>");
    char *name = memory_copy(typed, name_length);
    char *head = memory_copy(typed, name_length + strspn(typed + name_length, "!<=>"));
    offer_field_names(completion, &kind->schema, NULL);
    for (size_t i = 0; typed[name_length] && i < kind->schema.count; i++) {
        if (text_equal(kind->schema.fields[i].name, name)) {
            offer_values(completion, &kind->schema.fields[i], head);
        }
    }
    free(head);
    free(name);
}

/* What may follow `where`. The first argument is a kind, or else `all` or `where`. */
static void offer_tests(const struct completion *completion)
{
    const struct level *level = completion->document->level;
    const struct kind *wanted = game_kind(level->game, completion->words->items[1]);
    for (size_t i = 0; i < level->game->kind_count; i++) {
        if (!wanted || level->game->kinds[i] == wanted) {
            offer_tests_of_kind(completion, level->game->kinds[i]);
        }
    }
    /* An object may have fields that its game does not define, as in a Tiled map. */
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        if (!wanted || object->kind == wanted) {
            offer_field_names(completion, &(struct schema){0}, &object->fields);
        }
    }
    offer_each(completion, "", "kind|layer|x|y|width|height|in");
}

static bool follows_where(const struct words *words)
{
    for (size_t i = 1; i + 1 < words->count; i++) {
        if (text_equal(words->items[i], "where")) {
            return true;
        }
    }
    return false;
}

static void offer_tiles(const struct completion *completion, const char *terrain_head)
{
    const struct game *game = completion->document->level->game;
    const struct brush *brush = &completion->document->brush;
    for (size_t i = 0; *terrain_head && i < game->tile_index.count; i++) {
        if (game->tile_types[i].name) {
            offer(completion, game->tile_types[i].name, "");
        }
    }
    texts_sort(completion->out);
    for (size_t i = 0; i < brush->terrain_count; i++) {
        offer(completion, terrain_head, brush->terrains[i].name);
    }
    offer(completion, "empty", "");
}

static void offer_kinds(const struct completion *completion)
{
    const struct game *game = completion->document->level->game;
    const char *verb = completion->words->items[0];
    for (size_t i = 0; i < game->kind_count; i++) {
        if (!text_equal(verb, game->kinds[i]->is_zone ? "add" : "zone")) {
            offer(completion, game->kinds[i]->name, "");
        }
    }
}

static void offer_from_level(const struct completion *completion, const char *parameter,
                             size_t index)
{
    const struct document *document = completion->document;
    if (text_lists("TILE TERRAIN", parameter)) {
        offer_tiles(completion, text_equal(parameter, "TILE") ? "terrain:" : "");
    } else if (text_equal(parameter, "FIELD=VALUE")) {
        offer_assignments(completion, index);
    } else if (text_equal(parameter, "FIELD")) {
        offer_fields_to_unset(completion, index);
    } else if (text_equal(parameter, "Y|where")) {
        offer(completion, "where", "");
    } else if (text_lists("KIND WHAT WHERE", parameter)) {
        offer_kinds(completion);
    }
    for (size_t i = 0; text_equal(parameter, "WHERE") && i < document->marks.count; i++) {
        offer(completion, document->marks.members[i].key, "");
    }
    for (size_t i = 0; text_equal(parameter, "LAYER") && i < document->level->layer_count; i++) {
        offer(completion, document->level->layers[i]->name, "");
    }
}

static void offer_argument(const struct completion *completion, size_t index)
{
    const struct command *command = command_find(completion->words->items[0]);
    char parameter[128] = "";
    if (command) {
        command_parameter(command, index, parameter, sizeof parameter);
    }
    if (command && strstr(command->usage, "TEST") && completion->document &&
        follows_where(completion->words)) {
        offer_tests(completion);
    } else if (text_equal(parameter, "PATH")) {
        offer_paths(completion, 0);
    } else if (text_equal(parameter, "GAME")) {
        offer_games(completion);
    } else if (!strpbrk(parameter, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
        offer_each(completion, "", parameter);
    } else if (completion->document) {
        offer_from_level(completion, parameter, index);
    }
}

/* Where the last word starts, and whether a quote is still open in it. */
static size_t find_last_word(const char *line, bool *open_quote)
{
    size_t start = 0;
    *open_quote = false;
    for (size_t i = 0; line[i]; i++) {
        if (*open_quote && line[i] == '\\' && line[i + 1]) {
            i++;
        } else if (line[i] == '"') {
            *open_quote = !*open_quote;
        } else if (line[i] == ' ' && !*open_quote) {
            start = i + 1;
        }
    }
    return start;
}

size_t complete_line(const struct editor *editor, const char *line, struct texts *out)
{
    bool open_quote;
    const size_t start = find_last_word(line, &open_quote);
    char *closed = text_format("%s%s", line, open_quote ? "\"" : "\"\"");
    struct words words = {0};
    struct error ignored; /* a line that does not split offers nothing */
    if (words_split(&words, closed, &ignored) && words.count > 0) {
        const struct completion completion = {editor->document, &words,
                                              words.items[words.count - 1], out};
        if (words.count == 1) {
            offer_commands(&completion);
        } else {
            offer_argument(&completion, words.count - 2);
        }
    }
    words_clear(&words);
    free(closed);
    return start;
}
