#include "cli/git.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

extern char **environ;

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

bool git_run(const char *const *words, struct buffer *out, struct error *error)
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

bool git_set_config(const char *key, const char *value, struct error *error)
{
    struct buffer ignored = {0};
    const bool ok = git_run(
        (const char *[]){"config", "--local", "--replace-all", key, value, NULL}, &ignored, error);
    buffer_clear(&ignored);
    return ok;
}

bool git_has_config(const char *key)
{
    struct buffer value = {0};
    struct error ignored;
    const bool found = git_run((const char *[]){"config", key, NULL}, &value, &ignored);
    buffer_clear(&value);
    return found;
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
            found = git_run((const char *[]){"merge-base", "--all", "HEAD", commit, NULL}, &bases,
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
    return is_merging_criss_cross() && !git_has_config(GIT_RECURSIVE_KEY) &&
           git_set_config(GIT_RECURSIVE_KEY, "binary", &ignored);
}

char *git_find_home(const char *copy)
{
    struct buffer files = {0};
    struct error ignored;
    char *home = NULL;
    git_run((const char *[]){"ls-files", "-z", NULL}, &files, &ignored);
    for (size_t at = 0; !home && at < files.size; at += strlen(files.bytes + at) + 1) {
        if (text_equal(path_name(files.bytes + at), path_name(copy))) {
            home = text_copy(files.bytes + at);
        }
    }
    buffer_clear(&files);
    return home;
}
