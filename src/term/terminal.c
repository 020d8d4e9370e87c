#include "term/terminal.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/scheduler.h"
#include "base/text.h"
#include "term/decoder.h"
#include "term/pacing.h"
#include "term/painter.h"
#include "term/signals.h"
#include "term/terminfo.h"

/* These delays are in milliseconds. */
enum { USUAL_ESCAPE_DELAY = 100, LONGEST_ESCAPE_DELAY = 60000, FOR_EVER = -1 };
enum { LONGEST_PARTING_WAIT = 1000 };

enum { MOST_COLUMNS = 2048, MOST_ROWS = 1024 };

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h" /* clicks, drags, and in SGR's notation */
#define MOUSE_OFF "\033[?1006l\033[?1002l\033[?1000l"

/* kitty's keyboard protocol, with releases, shifted characters, and every key as a sequence. */
#define KEYBOARD_QUERY "\033[?u"
#define RELEASES_ON "\033[>15u"
#define RELEASES_OFF "\033[<u"

/* Nearly every terminal answers this, once it has shown all that came before. */
#define DEVICE_QUERY "\033[c"

struct terminal {
    struct termios shell_modes;
    struct cell size;
    struct painter painter;
    struct decoder decoder;
    struct pacing pacing;
    /* The output that restores the terminal; it begins with RELEASES_OFF. */
    struct buffer restore_bytes;
    bool real_time;
    bool reports_releases;
    bool unicode;
    bool wants_mouse;
    bool active;      /* false while the shell or another program has the terminal */
    bool resized;     /* the size has changed since the last resize was reported */
    bool input_ended; /* no more input will ever come */
    int escape_delay;
    int64_t last_input; /* when input last came, according to clock_milliseconds() */
};

static int64_t clock_milliseconds(void)
{
    return clock_microseconds() / MILLISECOND;
}

bool terminal_locale_is_utf8(void)
{
    return text_lists("UTF-8 UTF8", nl_langinfo(CODESET));
}

/* The widths of most characters come from the locale, so forcing UTF-8 looks for such a locale. */
static void adopt_utf8_locale(void)
{
    static const char *const names[] = {"C.UTF-8", "en_US.UTF-8", "UTF-8"};
    for (size_t i = 0; i < COUNT_OF(names) && !terminal_locale_is_utf8(); i++) {
        setlocale(LC_CTYPE, names[i]);
    }
}

static int chosen_escape_delay(void)
{
    const char *text = getenv("ESCDELAY");
    struct error ignored;
    int64_t delay;
    return text && number_parse_int(text, 0, LONGEST_ESCAPE_DELAY, &delay, &ignored)
               ? (int)delay
               : USUAL_ESCAPE_DELAY;
}

static enum colour_depth chosen_depth(const struct display_overrides *overrides)
{
    const char *refused = getenv("NO_COLOR");
    const char *promised = getenv("COLORTERM");
    if (overrides->has_depth) {
        return overrides->display.depth;
    }
    if ((refused && *refused) || terminfo_depth() == DEPTH_NONE) {
        return DEPTH_NONE;
    }
    return promised && text_lists("truecolor 24bit", promised) ? DEPTH_DIRECT : terminfo_depth();
}

static void send_modes(const char *modes)
{
    if (terminfo_is_ansi()) {
        file_write_all(STDOUT_FILENO, modes, strlen(modes));
    }
}

/* A terminal that does not know its size, as on a serial line, gets the one in terminfo. */
static void fit_window(struct terminal *terminal)
{
    struct winsize size;
    const bool known =
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0;
    const struct cell whole = known ? (struct cell){size.ws_col, size.ws_row} : terminfo_size();
    terminal->size = (struct cell){MIN(whole.x, MOST_COLUMNS), MIN(whole.y, MOST_ROWS)};
    painter_invalidate(&terminal->painter);
}

/* RELEASES_OFF means something else to some terminals, so it is sent only after RELEASES_ON. */
static void set_restore_bytes(const struct terminal *terminal)
{
    const size_t skipped = terminal->reports_releases ? 0 : strlen(RELEASES_OFF);
    signals_set_restore_bytes(buffer_text(&terminal->restore_bytes) + skipped);
}

static void update_release_reports(struct terminal *terminal)
{
    const bool wanted =
        terminal->active && terminal->real_time && terminal_can_report_releases(terminal);
    if (wanted != terminal->reports_releases) {
        terminal->reports_releases = wanted;
        set_restore_bytes(terminal);
        send_modes(wanted ? RELEASES_ON : RELEASES_OFF);
    }
}

static void query_device(struct terminal *terminal)
{
    if (!terminal->pacing.awaiting) {
        send_modes(DEVICE_QUERY);
        pacing_note_query(&terminal->pacing, clock_milliseconds());
    }
}

/* Bytes pass unchanged both ways, so Ctrl-S, Ctrl-C and Ctrl-Z are keys. */
static void set_raw_modes(struct termios modes)
{
    modes.c_iflag &= ~(tcflag_t)(BRKINT | ICRNL | IGNCR | INLCR | ISTRIP | IXON | PARMRK);
    modes.c_oflag &= ~(tcflag_t)OPOST;
    modes.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | IEXTEN | ISIG);
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSADRAIN, &modes);
}

static void enter_screen(const struct terminal *terminal)
{
    struct buffer bytes = {0};
    set_raw_modes(terminal->shell_modes);
    terminfo_write_start(&bytes);
    file_write_all(STDOUT_FILENO, buffer_text(&bytes), bytes.size);
    buffer_clear(&bytes);
}

/* Where the terminal has only one screen, the shell carries on from its last row. */
static void leave_screen(struct terminal *terminal)
{
    struct screen_writer *writer = &terminal->painter.writer;
    screen_writer_erase_last_row(writer);
    terminfo_write_reset(&writer->bytes);
    screen_writer_flush(writer);
    tcsetattr(STDIN_FILENO, TCSADRAIN, &terminal->shell_modes);
}

static void acquire(struct terminal *terminal)
{
    terminal->active = true;
    set_restore_bytes(terminal);
    enter_screen(terminal);
    send_modes(terminal->wants_mouse ? PASTE_ON MOUSE_ON : PASTE_ON);
    update_release_reports(terminal);
    fit_window(terminal);
}

struct terminal *terminal_open(const struct display_overrides *overrides, struct error *error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        error_set(error, "the editor needs a terminal for both input and output; without one, edit "
                         "by script: wowed FILE -c COMMAND, or wowed FILE < SCRIPT");
        return NULL;
    }
    if (overrides->has_unicode && overrides->display.unicode) {
        adopt_utf8_locale();
    }
    if (!signals_catch(error)) {
        return NULL;
    }
    if (!terminfo_load(error)) {
        signals_release();
        return NULL;
    }
    struct terminal *terminal = memory_new(1, sizeof *terminal);
    tcgetattr(STDIN_FILENO, &terminal->shell_modes);
    terminal->unicode =
        overrides->has_unicode ? overrides->display.unicode : terminal_locale_is_utf8();
    terminal->escape_delay = chosen_escape_delay();
    buffer_add_text(&terminal->restore_bytes, RELEASES_OFF);
    buffer_add_text(&terminal->restore_bytes, terminfo_is_ansi() ? PASTE_OFF MOUSE_OFF : "");
    terminfo_write_reset(&terminal->restore_bytes);
    terminfo_add_keys(&terminal->decoder);
    painter_init(&terminal->painter, chosen_depth(overrides));
    acquire(terminal);
    return terminal;
}

void terminal_close(struct terminal *terminal)
{
    if (terminal) {
        terminal_release(terminal);
        signals_release();
        painter_clear(&terminal->painter);
        terminfo_unload();
        decoder_clear(&terminal->decoder);
        buffer_clear(&terminal->restore_bytes);
        free(terminal);
    }
}

struct display terminal_display(const struct terminal *terminal)
{
    return (struct display){terminal->painter.depth, terminal->unicode};
}

struct cell terminal_size(const struct terminal *terminal)
{
    return terminal->size;
}

void terminal_set_mouse(struct terminal *terminal, bool wanted)
{
    if (terminal->active && wanted != terminal->wants_mouse) {
        send_modes(wanted ? MOUSE_ON : MOUSE_OFF);
    }
    terminal->wants_mouse = wanted;
}

void terminal_set_real_time(struct terminal *terminal, bool wanted)
{
    if (terminal->active && wanted && !terminal->real_time &&
        !terminal_can_report_releases(terminal)) {
        send_modes(KEYBOARD_QUERY);
        query_device(terminal);
    }
    terminal->real_time = wanted;
    update_release_reports(terminal);
}

bool terminal_can_report_releases(const struct terminal *terminal)
{
    return terminal->decoder.knows_coded_keys;
}

bool terminal_is_behind(const struct terminal *terminal)
{
    if (!terminal->real_time) {
        return false;
    }
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    const bool would_block = poll(&output, 1, 0) == 0;
    return would_block || pacing_is_behind(&terminal->pacing, clock_milliseconds());
}

void terminal_draw(struct terminal *terminal, const struct canvas *canvas)
{
    if (!terminal->active) {
        return;
    }
    painter_draw(&terminal->painter, canvas);
    if (terminal->real_time) {
        query_device(terminal);
    }
}

void terminal_invalidate(struct terminal *terminal)
{
    painter_invalidate(&terminal->painter);
}

static void act_on_answers(struct terminal *terminal)
{
    if (terminal->decoder.device_answered) {
        terminal->decoder.device_answered = false;
        pacing_note_answer(&terminal->pacing, terminal->last_input);
    }
    update_release_reports(terminal);
}

static void read_input(struct terminal *terminal)
{
    char bytes[4096];
    const ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
    if (size > 0) {
        decoder_feed(&terminal->decoder, bytes, (size_t)size);
        terminal->last_input = clock_milliseconds();
        act_on_answers(terminal);
    } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
        terminal->input_ended = true;
    }
}

/* Returns after input, a signal, the expiry of a sequence, or `milliseconds`. */
static void poll_input(struct terminal *terminal, int milliseconds)
{
    const int timeout = decoder_timeout(&terminal->decoder, terminal->escape_delay);
    const int64_t expiry = terminal->last_input + timeout;
    if (timeout >= 0) {
        const int64_t left = expiry - clock_milliseconds();
        milliseconds = (int)CLAMP(left, 0, milliseconds < 0 ? timeout : milliseconds);
    }
    struct pollfd sources[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = signals_descriptor(), .events = POLLIN},
    };
    if (poll(sources, COUNT_OF(sources), milliseconds) < 0) {
        return;
    }
    if (sources[1].revents) {
        signals_drain();
    }
    if (sources[0].revents) {
        read_input(terminal);
    } else if (timeout >= 0 && clock_milliseconds() >= expiry) {
        decoder_expire(&terminal->decoder);
    }
}

/* An answer that came after the editor had left would be typed into the shell. */
static void await_answer(struct terminal *terminal)
{
    const struct pacing *pacing = &terminal->pacing;
    const int64_t deadline = pacing->asked_at + LONGEST_PARTING_WAIT;
    while (pacing->awaiting && !terminal->input_ended && clock_milliseconds() < deadline) {
        poll_input(terminal, (int)MAX(deadline - clock_milliseconds(), 0));
    }
}

void terminal_release(struct terminal *terminal)
{
    if (terminal->active) {
        terminal->active = false;
        update_release_reports(terminal);
        send_modes(terminal->wants_mouse ? PASTE_OFF MOUSE_OFF : PASTE_OFF);
        await_answer(terminal);
        leave_screen(terminal);
        signals_set_restore_bytes(NULL);
    }
}

void terminal_reclaim(struct terminal *terminal)
{
    /* A stopped job that is told to end runs in the background, where a terminal would stop it. */
    if (!terminal->active && !signals_pending(SIGNAL_END)) {
        acquire(terminal);
        signals_take(SIGNAL_CONTINUE);
        terminal->resized = true;
    }
}

/* `target` is a process id, or 0 for the process group. */
static void stop(struct terminal *terminal, pid_t target)
{
    terminal_release(terminal);
    kill(target, SIGTSTP);
    terminal_reclaim(terminal);
}

void terminal_suspend(struct terminal *terminal)
{
    /* The whole job, or a shell would go on waiting for whatever started the editor. */
    stop(terminal, 0);
}

static void act_on_signals(struct terminal *terminal)
{
    if (signals_take(SIGNAL_STOP)) {
        stop(terminal, getpid());
    }
    if (signals_take(SIGNAL_CONTINUE) && !signals_pending(SIGNAL_END)) {
        /* After a stop that could not be caught, the shell has had the terminal. */
        terminal_release(terminal);
        terminal_reclaim(terminal);
    }
    if (signals_take(SIGNAL_RESIZE)) {
        fit_window(terminal);
        terminal->resized = true;
    }
}

static bool is_gone(const struct terminal *terminal)
{
    return terminal->input_ended || signals_pending(SIGNAL_END);
}

static bool has_pending_result(const struct terminal *terminal)
{
    return is_gone(terminal) || terminal->resized || decoder_has_event(&terminal->decoder) ||
           signals_pending(SIGNAL_RESIZE) || signals_pending(SIGNAL_STOP) ||
           signals_pending(SIGNAL_CONTINUE);
}

enum wait_result terminal_wait(struct terminal *terminal, int milliseconds, struct event *event)
{
    const int64_t deadline = clock_milliseconds() + milliseconds;
    for (bool late = false;;) {
        act_on_signals(terminal);
        if (terminal->resized) {
            terminal->resized = false;
            return TERMINAL_RESIZED;
        }
        if (decoder_take(&terminal->decoder, event)) {
            return TERMINAL_EVENT;
        }
        if (is_gone(terminal)) {
            return TERMINAL_GONE;
        }
        if (late) {
            return TERMINAL_TIMEOUT;
        }
        const int64_t left = deadline - clock_milliseconds();
        poll_input(terminal, milliseconds < 0 ? FOR_EVER : (int)MAX(left, 0));
        late = milliseconds >= 0 && clock_milliseconds() >= deadline;
    }
}

bool terminal_has_input(struct terminal *terminal)
{
    if (!has_pending_result(terminal)) {
        poll_input(terminal, 0);
    }
    return has_pending_result(terminal);
}

bool terminal_take_cancel(struct terminal *terminal)
{
    if (!is_gone(terminal)) {
        poll_input(terminal, 0);
    }
    return decoder_take_cancel(&terminal->decoder);
}
