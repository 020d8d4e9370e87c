#include "cli/launch.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

#include "base/memory.h"

extern char **environ;

/* Returns 0 or an errno. The program gets the usual response to the signals that wowed ignores. */
static int spawn_program(const struct texts *arguments, pid_t *child)
{
    static const int ignored[] = {SIGINT, SIGQUIT, SIGPIPE, SIGXFSZ};
    char **words = memory_new(arguments->count + 1, sizeof *words);
    posix_spawnattr_t attributes;
    sigset_t signals;
    memcpy(words, arguments->items, arguments->count * sizeof *words);
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(ignored); i++) {
        sigaddset(&signals, ignored[i]);
    }
    int problem = posix_spawnattr_init(&attributes);
    if (problem == 0) {
        posix_spawnattr_setsigdefault(&attributes, &signals);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
        problem = posix_spawnp(child, arguments->items[0], NULL, &attributes, words, environ);
        posix_spawnattr_destroy(&attributes);
    }
    free(words);
    return problem;
}

bool launch(const struct texts *arguments, struct error *error)
{
    /* Ctrl-C is meant for the program, and must not end wowed along with it. */
    const struct sigaction ignore = {.sa_handler = SIG_IGN};
    struct sigaction interrupt;
    struct sigaction quit;
    sigaction(SIGINT, &ignore, &interrupt);
    sigaction(SIGQUIT, &ignore, &quit);

    pid_t child = 0;
    int status = 0;
    int problem = spawn_program(arguments, &child);
    while (problem == 0 && waitpid(child, &status, 0) < 0) {
        problem = errno == EINTR ? 0 : errno;
    }
    sigaction(SIGINT, &interrupt, NULL);
    sigaction(SIGQUIT, &quit, NULL);

    const char *name = arguments->items[0];
    if (problem != 0) {
        return error_set(error, "cannot run %s: %s", name, strerror(problem));
    }
    if (WIFSIGNALED(status)) {
        return error_set(error, "%s was ended by signal %d", name, WTERMSIG(status));
    }
    return WEXITSTATUS(status) == 0 ||
           error_set(error, "%s ended with status %d; Ctrl-Z shows its output", name,
                     WEXITSTATUS(status));
}
