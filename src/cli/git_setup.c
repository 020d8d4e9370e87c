/* wowed git-setup: has git compare and merge levels with wowed in the present repository. */
#include "cli/git_setup.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/subcommand.h"
#include "format/registry.h"

extern char **environ;

#define RECURSIVE_KEY "merge.wowed.recursive"

/* Starts git with its output on `output`. Returns 0, or an errno. */
static int spawn_git(const char *const *words, int output, pid_t *child)
{
    struct texts command = {0};
    texts_add(&command, "git");
    for (; *words; words++) {
        texts_add(&command, *words);
    }
    *ARRAY_PUSH(command.items, command.count) = NULL;
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure == 0) {
        failure = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
        if (failure == 0) {
            failure = posix_spawnp(child, "git", &actions, NULL, command.items, environ);
        }
        posix_spawn_file_actions_destroy(&actions);
    }
    texts_clear(&command);
    return failure;
}

/* NULL ends `words`. Adds what git prints to `out`; what it complains of goes to the user. */
static bool run_git(const char *const *words, struct buffer *out, struct error *error)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return error_set(error, "cannot run git: %s", strerror(errno));
    }
    pid_t child = 0;
    const int failure = spawn_git(words, ends[1], &child);
    close(ends[1]);
    char block[512];
    for (ssize_t size; (size = read(ends[0], block, sizeof block)) > 0;) {
        buffer_add(out, block, (size_t)size);
    }
    close(ends[0]);
    if (failure != 0) {
        return error_set(error, "cannot run git: %s", strerror(failure));
    }
    int status;
    if (waitpid(child, &status, 0) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) != 0) {
        return error_set(error, "git %s failed", words[0]);
    }
    return true;
}

/* Returns the path of the repository's top .gitattributes, or NULL. The caller frees it. */
static char *find_attributes_file(struct error *error)
{
    struct buffer top = {0};
    char *path = NULL;
    if (run_git((const char *[]){"rev-parse", "--show-toplevel", NULL}, &top, error)) {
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

static bool set_config(const char *key, const char *value, struct error *error)
{
    struct buffer ignored = {0};
    const bool ok = run_git(
        (const char *[]){"config", "--local", "--replace-all", key, value, NULL}, &ignored, error);
    buffer_clear(&ignored);
    return ok;
}

static bool has_config(const char *key)
{
    struct buffer value = {0};
    struct error ignored;
    const bool found = run_git((const char *[]){"config", key, NULL}, &value, &ignored);
    buffer_clear(&value);
    return found;
}

/* git's difftool falls back on merge.tool, so that one key chooses both. A user's choice stays. */
static bool configure_tools(const char *program, struct error *error)
{
    char *merge = command_for_git(
        program, "merge --edit --path \"$MERGED\" -- \"$BASE\" \"$LOCAL\" \"$REMOTE\"", false);
    char *diff =
        command_for_git(program, "diff --edit --path \"$MERGED\" -- \"$LOCAL\" \"$REMOTE\"", false);
    const bool ok = set_config("mergetool.wowed.cmd", merge, error) &&
                    set_config("mergetool.wowed.trustExitCode", "true", error) &&
                    set_config("mergetool.wowed.hideResolved", "false", error) &&
                    set_config("difftool.wowed.cmd", diff, error) &&
                    (has_config("merge.tool") || set_config("merge.tool", "wowed", error));
    free(merge);
    free(diff);
    return ok;
}

static bool configure(const char *program, struct error *error)
{
    char *view = command_for_git(program, "text --git --tolerant --", false);
    char *driver = command_for_git(program, "merge --path %P -- %O %A %B", true);
    const bool ok = set_config("diff.wowed.textconv", view, error) &&
                    set_config("merge.wowed.name", "wowed: by cell, object and field", error) &&
                    set_config("merge.wowed.driver", driver, error) &&
                    set_config(RECURSIVE_KEY, "binary", error) && configure_tools(program, error);
    free(view);
    free(driver);
    return ok;
}

/* While it merges, git names each commit that it is merging in a variable GITHEAD_<commit>. */
static bool is_merging_criss_cross(void)
{
    static const char prefix[] = "GITHEAD_";
    bool found = false;
    for (char **variable = environ; *variable && !found; variable++) {
        if (text_starts_with(*variable, prefix)) {
            const char *start = *variable + strlen(prefix);
            char *commit = text_format("%.*s", (int)strspn(start, "0123456789abcdef"), start);
            struct buffer bases = {0};
            struct error ignored;
            found = run_git((const char *[]){"merge-base", "--all", "HEAD", commit, NULL}, &bases,
                            &ignored) &&
                    strchr(buffer_text(&bases), '\n') != strrchr(buffer_text(&bases), '\n');
            buffer_clear(&bases);
            free(commit);
        }
    }
    return found;
}

bool git_mend_criss_cross_setup(void)
{
    struct error ignored;
    return is_merging_criss_cross() && !has_config(RECURSIVE_KEY) &&
           set_config(RECURSIVE_KEY, "binary", &ignored);
}

char *git_find_home(const char *copy)
{
    struct buffer files = {0};
    struct error ignored;
    char *home = NULL;
    run_git((const char *[]){"ls-files", "-z", NULL}, &files, &ignored);
    for (size_t at = 0; !home && at < files.size; at += strlen(files.bytes + at) + 1) {
        if (text_equal(path_name(files.bytes + at), path_name(copy))) {
            home = text_copy(files.bytes + at);
        }
    }
    buffer_clear(&files);
    return home;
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
