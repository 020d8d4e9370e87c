#include "runner/command.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "editor/files.h"
#include "runner/call.h"

/* How deeply commands may run other commands: a key bound to `keys` could do so for ever. */
enum { DEEPEST = 16 };

/* A command with its usage parsed. */
struct entry {
    const struct command *command;
    size_t fewest, most;
    bool has_choices;
    /* It takes FIELD=VALUE or SOURCE:X,Y, which people type with spaces in them. */
    bool has_compounds;
};

struct runner {
    struct editor *editor;
    struct words words[DEEPEST];
    size_t depth;
    /* Stays set until the outermost command ends, so that a loop of keys cannot branch. */
    bool too_deep;
    bool confined;
    bool editing; /* a transaction is open, and any further edit is part of it */
    struct buffer last_output;
    struct entry *entries; /* an entry for each command used so far */
    size_t entry_count;
    struct table by_name;
};

struct runner *runner_new(struct editor *editor)
{
    struct runner *runner = memory_new(1, sizeof *runner);
    runner->editor = editor;
    return runner;
}

void runner_free(struct runner *runner)
{
    for (size_t i = 0; i < DEEPEST; i++) {
        words_clear(&runner->words[i]);
    }
    buffer_clear(&runner->last_output);
    table_clear(&runner->by_name);
    free(runner->entries);
    free(runner);
}

struct editor *runner_editor(const struct runner *runner)
{
    return runner->editor;
}

void runner_confine(struct runner *runner)
{
    runner->confined = true;
}

static bool is_called(const struct command *command, const char *name)
{
    const size_t length = strlen(command->name);
    return strncasecmp(command->name, name, length) == 0 &&
           (name[length] == '\0' || (command->flags & FORCIBLE && text_equal(name + length, "!")));
}

const struct command *command_find(const char *name)
{
    for (const struct command_group *group = command_groups; group->title; group++) {
        for (const struct command *command = group->commands; command->name; command++) {
            if (is_called(command, name)) {
                return command;
            }
        }
    }
    return NULL;
}

void command_parameter(const struct command *command, size_t index, char *out, size_t size)
{
    const char *at = command->usage;
    for (; index > 0 && strchr(at, ' '); index--) {
        at = strchr(at, ' ') + 1;
    }
    at += strspn(at, "[");
    const size_t length = index == 0 || strstr(at, "...") ? strcspn(at, " ].") : 0;
    text_store(out, MIN(size, length + 1), at);
}

static bool parse_usage(const char *name, struct entry *entry, struct error *error)
{
    *entry = (struct entry){.command = command_find(name)};
    if (!entry->command) {
        struct suggestion nearest = suggestion_for(name);
        for (const struct command_group *group = command_groups; group->title; group++) {
            for (const struct command *command = group->commands; command->name; command++) {
                suggestion_offer(&nearest, command->name);
            }
        }
        return error_set(error, "no command is named '%s'%s", name, nearest.hint);
    }
    const char *usage = entry->command->usage;
    const char *optional = usage + strcspn(usage, "[");
    for (const char *at = usage; *at; at += strcspn(at, " "), at += *at == ' ') {
        entry->fewest += at < optional;
        entry->most++;
    }
    if (strstr(usage, "...")) {
        entry->most = SIZE_MAX;
    }
    entry->has_choices = strpbrk(usage, "|abcdefghijklmnopqrstuvwxyz") != NULL;
    entry->has_compounds = strstr(usage, "FIELD=") || strstr(usage, "TILE");
    return true;
}

/* A parameter that is all lower case lists the only words allowed. */
static bool fits_choices(const struct command *command, size_t index, const char *word)
{
    char choices[128];
    command_parameter(command, index, choices, sizeof choices);
    if (strpbrk(choices, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
        return true;
    }
    for (char *bar = strchr(choices, '|'); bar; bar = strchr(bar, '|')) {
        *bar = ' ';
    }
    return text_lists(choices, word);
}

static bool check_arguments(const struct entry *entry, const struct words *words,
                            struct error *error)
{
    const struct command *command = entry->command;
    const size_t count = words->count - 1;
    bool fits = count >= entry->fewest && count <= entry->most;
    /* A query may leave out its KIND, and then all that follows `where` is tests. */
    const bool is_all_tests =
        count > 0 && text_equal_nocase(words->items[1], "where") && strstr(command->usage, "TEST");
    for (size_t i = 0; fits && entry->has_choices && !is_all_tests && i < count; i++) {
        fits = fits_choices(command, i, words->items[i + 1]);
    }
    bool commented = false;
    for (size_t i = 1; !fits && i < words->count; i++) {
        commented = commented || words->items[i][0] == '#';
    }
    return fits ||
           error_set(error, "expected: %s%s%s%s", command->name, *command->usage ? " " : "",
                     command->usage, commented ? "; a comment needs a line of its own" : "");
}

bool command_check(const char *line, struct error *error)
{
    struct words words = {0};
    struct entry entry;
    const bool ok = words_split(&words, line, error) &&
                    (words.count == 0 || (parse_usage(words.items[0], &entry, error) &&
                                          check_arguments(&entry, &words, error)));
    words_clear(&words);
    return ok;
}

/* Scripts repeat a few commands very often, so each is looked up and parsed only once. */
static bool look_up(struct runner *runner, const char *name, struct entry *entry,
                    struct error *error)
{
    const uint64_t key = hash_bytes(0, name, strlen(name));
    const uint32_t number = table_get(&runner->by_name, key);
    if (number > 0 && is_called(runner->entries[number - 1].command, name)) {
        *entry = runner->entries[number - 1];
        return true;
    }
    if (!parse_usage(name, entry, error)) {
        return false;
    }
    *ARRAY_PUSH(runner->entries, runner->entry_count) = *entry;
    table_set(&runner->by_name, key, (uint32_t)runner->entry_count);
    return true;
}

static bool find_level(struct call *call)
{
    struct editor *editor = call->editor;
    if (!editor->document && editor->on_screen) {
        return error_set(call->error, "no level is open");
    }
    /* A script that names no level works on a new one. */
    const bool ok =
        editor->document || files_new(editor, NULL, NULL, &call->reply->report, call->error);
    call->document = editor->document;
    return ok;
}

static bool run_edit(const struct command *command, struct call *call)
{
    struct editor *editor = call->editor;
    if (call->runner->editing) {
        return command->run(call);
    }
    call->runner->editing = true;
    const bool ok = command->run(call);
    call->runner->editing = false;
    if (!ok) {
        history_rollback(call->document->history);
        return false;
    }
    history_name_step(call->document->history, command->name);
    history_commit(call->document->history, editor->tool.stroke);
    buffer_truncate(&editor->last_edit, 0);
    buffer_add_text(&editor->last_edit, call->line);
    return true;
}

/* Whether a space between the two was only for looks, as in `speed = 60` or `1:4, 15`. */
static bool belong_together(const char *first, const char *second)
{
    const char *equals = strchr(first, '=');
    if (equals) {
        return equals[1] == '\0' && *second != '\0' && !strchr(second, '=');
    }
    if (*second == '=' || (*second != '\0' && second[1] == '=' && strchr("+-*", *second))) {
        return true;
    }
    const bool is_tile = strchr(first, ':') != NULL;
    return is_tile && (*second == ',' || text_ends_with_nocase(first, ","));
}

static void join_compounds(struct words *words)
{
    size_t kept = MIN(words->count, 2);
    for (size_t i = kept; i < words->count; i++) {
        const char *first = words->items[kept - 1];
        if (belong_together(first, words->items[i])) {
            /* Words lie one after another in their storage, so the second only has to slide up. */
            char *end = words->storage.bytes + (first - words->storage.bytes) + strlen(first);
            memmove(end, words->items[i], strlen(words->items[i]) + 1);
        } else {
            words->items[kept++] = words->items[i];
        }
        words->quoted[kept - 1] = words->quoted[i];
    }
    words->count = kept;
}

static bool dispatch(struct call *call, struct words *words)
{
    struct entry entry;
    if (!words_split(words, call->line, call->error)) {
        return false;
    }
    if (words->count == 0) {
        return true;
    }
    const char *name = words->items[0];
    if (!look_up(call->runner, name, &entry, call->error)) {
        return false;
    }
    if (entry.has_compounds && strpbrk(call->line, "=:")) {
        join_compounds(words);
    }
    if (!check_arguments(&entry, words, call->error)) {
        return false;
    }
    if (entry.command->flags & ON_DISK && call->runner->confined) {
        return error_set(call->error, "'%s' may not use the disk here", name);
    }
    if (entry.command->flags & ON_LEVEL && !find_level(call)) {
        return false;
    }
    call->words = words->items + 1;
    call->quoted = words->quoted + 1;
    call->count = words->count - 1;
    call->force = name[strlen(name) - 1] == '!';
    return (entry.command->flags & EDITS) == EDITS ? run_edit(entry.command, call)
                                                   : entry.command->run(call);
}

/* Keeps what has been printed since `start`, for `expect`. */
static void remember_output(struct runner *runner, const struct reply *reply, size_t start)
{
    buffer_truncate(&runner->last_output, 0);
    buffer_add(&runner->last_output, buffer_text(&reply->output) + start,
               reply->output.size - start);
}

bool command_run(struct runner *runner, const char *line, bool interactive, struct reply *reply,
                 struct error *error)
{
    runner->too_deep = runner->depth == DEEPEST || (runner->too_deep && runner->depth > 0);
    if (runner->too_deep) {
        return error_set(error, "commands run one another more than %d deep", DEEPEST);
    }
    struct call call = {
        .runner = runner,
        .editor = runner->editor,
        .document = runner->editor->document,
        .line = line,
        .interactive = interactive,
        .last_output = buffer_text(&runner->last_output),
        .reply = reply,
        .error = error,
    };
    const size_t start = reply->output.size;
    const bool ok = dispatch(&call, &runner->words[runner->depth++]);
    struct document *document = runner->editor->document;
    if (document && !runner->editing) {
        brush_follow_tilesets(&document->brush, document->level);
    }
    if (--runner->depth == 0) {
        remember_output(runner, reply, start);
    }
    return ok;
}

bool command_run_script_line(struct runner *runner, const char *line, struct reply *reply,
                             struct error *error)
{
    const size_t start = reply->output.size;
    const bool ok = command_run(runner, line, false, reply, error);
    remember_output(runner, reply, start);
    return ok;
}
