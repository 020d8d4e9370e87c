/* wowed git-setup: has git compare and merge levels with wowed in the present repository. */
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/git.h"
#include "cli/subcommand.h"
#include "format/registry.h"

/* Returns the path of the repository's top .gitattributes, or NULL. The caller frees it. */
static char *find_attributes_file(struct error *error)
{
    struct buffer top = {0};
    char *path = NULL;
    if (git_run((const char *[]){"rev-parse", "--show-toplevel", NULL}, &top, error)) {
        buffer_truncate(&top, MAX(top.size, 1) - 1);
        path = path_join(buffer_text(&top), ".gitattributes");
    } else {
        error_within(error, "found no repository to set up");
    }
    buffer_clear(&top);
    return path;
}

static bool is_on_path(const char *program)
{
    bool found = false;
    for (const char *at = getenv("PATH"); at && *at && !found; at += strspn(at, ":")) {
        const size_t length = strcspn(at, ":");
        char *path = text_format("%.*s/%s", (int)length, at, program);
        found = *at == '/' && access(path, X_OK) == 0 && !file_is_folder(path);
        free(path);
        at += length;
    }
    return found;
}

/* How git should call this program: by name if that works, since a name survives an upgrade. */
static char *find_program(void)
{
    char *self = is_on_path("wowed") ? NULL : realpath("/proc/self/exe", NULL);
    return self ? self : text_copy("wowed");
}

/* git hands its commands to a shell, and first expands % in a merge driver's. */
static char *command_for_git(const char *program, const char *rest, bool is_driver)
{
    struct buffer command = {0};
    const bool plain = program[strspn(program, "abcdefghijklmnopqrstuvwxyz0123456789/._-")] == '\0';
    buffer_add_text(&command, plain ? "" : "'");
    for (const char *at = program; *at; at++) {
        if (*at == '\'') {
            buffer_add_text(&command, "'\\''");
        } else {
            buffer_add_repeated(&command, *at, *at == '%' && is_driver ? 2 : 1);
        }
    }
    buffer_printf(&command, "%s %s", plain ? "" : "'", rest);
    return buffer_take(&command);
}

/* git's difftool falls back on merge.tool, so that one key chooses both. A user's choice stays. */
static bool configure_tools(const char *program, struct error *error)
{
    char *merge = command_for_git(
        program, "merge --edit --path \"$MERGED\" -- \"$BASE\" \"$LOCAL\" \"$REMOTE\"", false);
    char *diff =
        command_for_git(program, "diff --edit --path \"$MERGED\" -- \"$LOCAL\" \"$REMOTE\"", false);
    const bool ok = git_set_config("mergetool.wowed.cmd", merge, error) &&
                    git_set_config("mergetool.wowed.trustExitCode", "true", error) &&
                    git_set_config("mergetool.wowed.hideResolved", "false", error) &&
                    git_set_config("difftool.wowed.cmd", diff, error) &&
                    (git_has_config("merge.tool") || git_set_config("merge.tool", "wowed", error));
    free(merge);
    free(diff);
    return ok;
}

static bool configure(const char *program, struct error *error)
{
    char *view = command_for_git(program, "text --git --tolerant --", false);
    char *driver = command_for_git(program, "merge --path %P -- %O %A %B", true);
    const bool ok = git_set_config("diff.wowed.textconv", view, error) &&
                    git_set_config("merge.wowed.name", "wowed: by cell, object and field", error) &&
                    git_set_config("merge.wowed.driver", driver, error) &&
                    git_set_config(GIT_RECURSIVE_KEY, "binary", error) &&
                    configure_tools(program, error);
    free(view);
    free(driver);
    return ok;
}

static bool has_line(const char *text, const char *line)
{
    for (const char *at = text; *at; at += strspn(at, "\r\n")) {
        const size_t length = strcspn(at, "\r\n");
        if (length == strlen(line) && text_starts_with(at, line)) {
            return true;
        }
        at += length;
    }
    return false;
}

static void require_line(struct buffer *file, const char *line)
{
    const char *end = strstr(buffer_text(file), "\r\n") ? "\r\n" : "\n";
    if (!has_line(buffer_text(file), line)) {
        const bool unended = file->size > 0 && file->bytes[file->size - 1] != '\n';
        buffer_printf(file, "%s%s%s", unended ? end : "", line, end);
    }
}

static void require_pattern(struct buffer *file, const char *pattern)
{
    struct buffer line = {0};
    if (strpbrk(pattern, " \"\t\r\n") || *pattern == '#') {
        text_add_quoted(&line, pattern, strlen(pattern));
    } else {
        buffer_add_text(&line, pattern);
    }
    buffer_add_text(&line, " diff=wowed merge=wowed");
    require_line(file, buffer_text(&line));
    buffer_clear(&line);
}

static bool add_attributes(const char *path, const struct texts *patterns, bool *changed,
                           struct error *error)
{
    struct buffer file = {0};
    bool ok = !file_exists(path) || file_read_regular(path, &file, error);
    const size_t old_size = file.size;
    for (const struct format *const *format = formats; *format; format++) {
        const char *at = (*format)->git_attributes ? (*format)->extensions : "";
        for (; *at; at += strspn(at, " ")) {
            const size_t length = strcspn(at, " ");
            char *line = text_format("*.%.*s %s", (int)length, at, (*format)->git_attributes);
            require_line(&file, line);
            free(line);
            at += length;
        }
    }
    for (size_t i = 0; i < patterns->count; i++) {
        require_pattern(&file, patterns->items[i]);
    }
    *changed = file.size > old_size;
    ok = ok && (!*changed || file_replace(path, file.bytes, file.size, error));
    buffer_clear(&file);
    return ok;
}

/* Returns whether the pattern's first part is a folder here, as in "maps/a.json" or "../a.json". */
static bool starts_in_current_folder(const char *pattern)
{
    const size_t length = strcspn(pattern, "/");
    char *first = memory_copy(pattern, length);
    const bool found = pattern[length] == '/' && file_is_folder(first);
    free(first);
    return found;
}

/* Adds the pattern to `out` as the .gitattributes in the folder `top` must spell it. */
static bool rebase_pattern(const char *pattern, const char *top, struct texts *out,
                           struct error *error)
{
    if (*pattern == '!') {
        return error_set(error, "git allows no negative pattern such as '%s' in .gitattributes",
                         pattern);
    }
    if (text_ends_with_nocase(pattern, "/")) {
        return error_set(
            error, "git gives no attributes to a folder; expected a pattern such as '%s*.json'",
            pattern);
    }
    char *absolute = path_absolute(pattern);
    char *way = path_relative(absolute, top);
    const bool outside = text_starts_with(way, "../");
    const bool as_typed = *pattern == '/' ? outside : !starts_in_current_folder(pattern);
    char *anchored = text_format("%s%s", strchr(way, '/') && *way != '!' ? "" : "/", way);
    texts_add(out, as_typed ? pattern : anchored);
    free(anchored);
    free(way);
    free(absolute);
    return as_typed || !outside || error_set(error, "'%s' is outside the repository", pattern);
}

static bool rebase_patterns(const struct texts *typed, const char *attributes_file,
                            struct texts *out, struct error *error)
{
    char *top = path_folder(attributes_file);
    bool ok = true;
    for (size_t i = 0; ok && i < typed->count; i++) {
        ok = rebase_pattern(typed->items[i], top, out, error);
    }
    free(top);
    return ok;
}

/* git runs the program from the repository's top, so a relative path is made absolute. */
static char *choose_program(const char *named)
{
    if (!named) {
        return find_program();
    }
    return strchr(named, '/') ? path_absolute(named) : text_copy(named);
}

static int run_git_setup(const struct arguments *arguments)
{
    const char *named = arguments_get(arguments, "--program");
    struct error error;
    if (texts_contain(&arguments->operands, "") || text_equal(named, "")) {
        error_set(&error, "a pattern or a program cannot be empty");
        return console_fail_usage(&error);
    }
    char *program = choose_program(named);
    char *path = find_attributes_file(&error);
    bool changed = false;
    struct texts patterns = {0};
    const bool ok = path && rebase_patterns(&arguments->operands, path, &patterns, &error) &&
                    configure(program, &error) && add_attributes(path, &patterns, &changed, &error);
    texts_clear(&patterns);
    free(program);
    free(path);
    if (!ok) {
        return console_fail(&error);
    }
    struct buffer result = {0};
    buffer_add_text(&result, "git now compares and merges levels with wowed in this repository.\n");
    buffer_add_text(
        &result,
        "'git mergetool -t wowed' settles conflicts, and 'git difftool -t wowed' shows changes.\n");
    if (changed) {
        buffer_add_text(&result,
                        "Commit .gitattributes, and run this once in every other clone.\n");
    }
    return console_print(&result) ? STATUS_DONE : STATUS_FAILED;
}

static const struct flag flags[] = {
    {"--program", "PATH", "how git should call wowed"},
    {0},
};

const struct subcommand subcommand_git_setup = {
    .name = "git-setup",
    .operands = "[PATTERN...]",
    .most = ANY_NUMBER,
    .summary = "Have git compare and merge this repository's levels with wowed",
    .example = "wowed git-setup 'levels/*.json'",
    .flags = flags,
    .run = run_git_setup,
};
