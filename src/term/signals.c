#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

enum { FATAL = SIGNAL_COUNT, SIGNAL_STACK_BYTES = 64 * 1024 };

static const struct {
    int number;
    int kind; /* or FATAL */
} caught[] = {
    {SIGHUP, SIGNAL_END},      {SIGINT, SIGNAL_END},   {SIGTERM, SIGNAL_END},
    {SIGWINCH, SIGNAL_RESIZE}, {SIGTSTP, SIGNAL_STOP}, {SIGCONT, SIGNAL_CONTINUE},
    {SIGABRT, FATAL},          {SIGALRM, FATAL},       {SIGBUS, FATAL},
    {SIGFPE, FATAL},           {SIGILL, FATAL},        {SIGPIPE, FATAL},
    {SIGQUIT, FATAL},          {SIGSEGV, FATAL},       {SIGSYS, FATAL},
    {SIGTRAP, FATAL},          {SIGUSR1, FATAL},       {SIGUSR2, FATAL},
    {SIGXCPU, FATAL},
};

/* A handler is given no context, so this cannot live in the terminal's struct. */
static struct {
    struct sigaction previous[COUNT_OF(caught)];
    volatile sig_atomic_t pending[SIGNAL_COUNT];
    int wake_pipe[2];
    struct termios modes;
    const char *_Atomic restore_bytes;
    bool has_exit_hook;
    char signal_stack[SIGNAL_STACK_BYTES];
} state;

/* Restores the terminal's modes, at most once. This is safe to call from a signal handler. */
static void restore_terminal(void)
{
    const char *bytes = atomic_exchange(&state.restore_bytes, NULL);
    if (bytes) {
        tcsetattr(STDIN_FILENO, TCSANOW, &state.modes);
        file_write_all(STDOUT_FILENO, bytes, strlen(bytes));
    }
}

static size_t position_of(int number)
{
    size_t position = 0;
    while (caught[position].number != number) {
        position++;
    }
    return position;
}

static void call_previous_handler(int number, siginfo_t *info, void *context)
{
    const struct sigaction *previous = &state.previous[position_of(number)];
    sigaction(number, previous, NULL);
    if (previous->sa_flags & SA_SIGINFO) {
        /* A sanitizer's, which needs to be told where the fault was. */
        previous->sa_sigaction(number, info, context);
    } else {
        raise(number);
    }
}

static void handle_signal(int number, siginfo_t *info, void *context)
{
    const int saved_errno = errno;
    const int kind = caught[position_of(number)].kind;
    if (!state.restore_bytes && (number == SIGINT || number == SIGQUIT)) {
        return;
    }
    if (kind == FATAL) {
        restore_terminal();
        call_previous_handler(number, info, context);
    } else {
        state.pending[kind] = true;
        file_write_all(state.wake_pipe[1], "", 1);
    }
    errno = saved_errno;
}

static void install(size_t position)
{
    const int kind = caught[position].kind;
    const bool ignored = state.previous[position].sa_handler == SIG_IGN;
    struct sigaction action = {.sa_sigaction = handle_signal};
    action.sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK;
    sigemptyset(&action.sa_mask);
    if (!ignored || (kind != FATAL && kind != SIGNAL_STOP)) {
        sigaction(caught[position].number, &action, NULL);
    }
}

/* Without one, no handler can run once the stack has overflowed. */
static void set_signal_stack(void)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE) {
        stack = (stack_t){.ss_sp = state.signal_stack, .ss_size = sizeof state.signal_stack};
        sigaltstack(&stack, NULL);
    }
}

bool signals_catch(struct error *error)
{
    if (tcgetattr(STDIN_FILENO, &state.modes) != 0 || pipe(state.wake_pipe) != 0) {
        return error_set(error, "cannot use the terminal: %s", strerror(errno));
    }
    for (size_t i = 0; i < COUNT_OF(state.wake_pipe); i++) {
        fcntl(state.wake_pipe[i], F_SETFD, FD_CLOEXEC);
        fcntl(state.wake_pipe[i], F_SETFL, O_NONBLOCK);
    }
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        state.pending[i] = false;
    }
    state.restore_bytes = "";
    set_signal_stack();
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        sigaction(caught[i].number, NULL, &state.previous[i]);
        install(i);
    }
    memory_set_fatal_hook(restore_terminal);
    state.has_exit_hook = state.has_exit_hook || atexit(restore_terminal) == 0;
    return true;
}

void signals_release(void)
{
    state.restore_bytes = NULL;
    memory_set_fatal_hook(NULL);
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        sigaction(caught[i].number, &state.previous[i], NULL);
    }
    close(state.wake_pipe[0]);
    close(state.wake_pipe[1]);
}

void signals_set_restore_bytes(const char *bytes)
{
    const size_t stop = position_of(SIGTSTP);
    state.restore_bytes = bytes;
    if (bytes) {
        install(stop);
    } else {
        sigaction(SIGTSTP, &state.previous[stop], NULL);
    }
}

int signals_descriptor(void)
{
    return state.wake_pipe[0];
}

void signals_drain(void)
{
    char bytes[64];
    while (read(state.wake_pipe[0], bytes, sizeof bytes) > 0) {
    }
}

bool signals_pending(enum signal_kind kind)
{
    return state.pending[kind];
}

bool signals_take(enum signal_kind kind)
{
    if (!state.pending[kind]) {
        return false;
    }
    state.pending[kind] = false;
    return true;
}
