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

enum { FATAL = NOTICE_COUNT, SPARE_STACK_BYTES = 64 * 1024 };

static const struct {
    int number;
    int notice; /* or FATAL */
} caught[] = {
    {SIGHUP, NOTICE_END},      {SIGINT, NOTICE_END},   {SIGTERM, NOTICE_END},
    {SIGWINCH, NOTICE_RESIZE}, {SIGTSTP, NOTICE_STOP}, {SIGCONT, NOTICE_CONTINUE},
    {SIGABRT, FATAL},          {SIGALRM, FATAL},       {SIGBUS, FATAL},
    {SIGFPE, FATAL},           {SIGILL, FATAL},        {SIGPIPE, FATAL},
    {SIGQUIT, FATAL},          {SIGSEGV, FATAL},       {SIGSYS, FATAL},
    {SIGTRAP, FATAL},          {SIGUSR1, FATAL},       {SIGUSR2, FATAL},
    {SIGXCPU, FATAL},
};

/* A handler is given no context, so this cannot live in the terminal's struct. */
static struct {
    struct sigaction previous[COUNT_OF(caught)];
    volatile sig_atomic_t noticed[NOTICE_COUNT];
    int alarm_pipe[2];
    struct termios modes;
    const char *_Atomic rescue;
    bool rescues_at_exit;
    char spare_stack[SPARE_STACK_BYTES];
} state;

/* Safe in a handler. */
static void rescue_terminal(void)
{
    const char *bytes = atomic_exchange(&state.rescue, NULL);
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

static void pass_on(int number, siginfo_t *info, void *context)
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

static void handle(int number, siginfo_t *info, void *context)
{
    const int saved_errno = errno;
    const int notice = caught[position_of(number)].notice;
    if (!state.rescue && (number == SIGINT || number == SIGQUIT)) {
        return;
    }
    if (notice == FATAL) {
        rescue_terminal();
        pass_on(number, info, context);
    } else {
        state.noticed[notice] = true;
        file_write_all(state.alarm_pipe[1], "", 1);
    }
    errno = saved_errno;
}

static void install(size_t position)
{
    const int notice = caught[position].notice;
    const bool ignored = state.previous[position].sa_handler == SIG_IGN;
    struct sigaction action = {.sa_sigaction = handle};
    action.sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK;
    sigemptyset(&action.sa_mask);
    if (!ignored || (notice != FATAL && notice != NOTICE_STOP)) {
        sigaction(caught[position].number, &action, NULL);
    }
}

/* Without one, no handler can run once the stack has overflowed. */
static void provide_spare_stack(void)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE) {
        stack = (stack_t){.ss_sp = state.spare_stack, .ss_size = sizeof state.spare_stack};
        sigaltstack(&stack, NULL);
    }
}

bool signals_catch(struct error *error)
{
    if (tcgetattr(STDIN_FILENO, &state.modes) != 0 || pipe(state.alarm_pipe) != 0) {
        return error_set(error, "cannot use the terminal: %s", strerror(errno));
    }
    for (size_t i = 0; i < COUNT_OF(state.alarm_pipe); i++) {
        fcntl(state.alarm_pipe[i], F_SETFD, FD_CLOEXEC);
        fcntl(state.alarm_pipe[i], F_SETFL, O_NONBLOCK);
    }
    for (size_t i = 0; i < NOTICE_COUNT; i++) {
        state.noticed[i] = false;
    }
    state.rescue = "";
    provide_spare_stack();
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        sigaction(caught[i].number, NULL, &state.previous[i]);
        install(i);
    }
    memory_set_fatal_hook(rescue_terminal);
    state.rescues_at_exit = state.rescues_at_exit || atexit(rescue_terminal) == 0;
    return true;
}

void signals_release(void)
{
    state.rescue = NULL;
    memory_set_fatal_hook(NULL);
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        sigaction(caught[i].number, &state.previous[i], NULL);
    }
    close(state.alarm_pipe[0]);
    close(state.alarm_pipe[1]);
}

void signals_set_rescue(const char *bytes)
{
    const size_t stop = position_of(SIGTSTP);
    state.rescue = bytes;
    if (bytes) {
        install(stop);
    } else {
        sigaction(SIGTSTP, &state.previous[stop], NULL);
    }
}

int signals_descriptor(void)
{
    return state.alarm_pipe[0];
}

void signals_drain(void)
{
    char bytes[64];
    while (read(state.alarm_pipe[0], bytes, sizeof bytes) > 0) {
    }
}

bool signals_noticed(enum notice notice)
{
    return state.noticed[notice];
}

bool signals_take(enum notice notice)
{
    if (!state.noticed[notice]) {
        return false;
    }
    state.noticed[notice] = false;
    return true;
}
