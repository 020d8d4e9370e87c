#include "term/terminfo.h"

#include <curses.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

enum { DIRECT_COLOURS = 1 << 24, USUAL_COLUMNS = 80, USUAL_ROWS = 24 };

/* The bits of "ncv", which lists the emphases that a terminal cannot show along with colours. */
enum { NCV_UNDERLINE = 2, NCV_REVERSE = 4, NCV_BOLD = 32 };

struct palette {
    int colours;
    const char *foreground, *background;
};

#define DIRECT_PARTS "2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm"

static const struct palette palettes[] = {
    [DEPTH_8] = {8, "\033[3%p1%dm", "\033[4%p1%dm"},
    [DEPTH_256] = {256, "\033[38;5;%p1%dm", "\033[48;5;%p1%dm"},
    [DEPTH_DIRECT] = {DIRECT_COLOURS, "\033[38;" DIRECT_PARTS, "\033[48;" DIRECT_PARTS},
};

/* A capability of the built-in entry: a string, a number, or a flag whose number is 1. */
struct built_in {
    const char *name;
    const char *string;
    int number;
};

/* The part of xterm-256color that wowed uses. The decoder knows xterm's keys by itself. */
static const struct built_in built_in_entry[] = {
    {"colors", .number = 256},
    {"am", .number = 1},
    {"msgr", .number = 1},
    {"xenl", .number = 1},
    {"clear", "\033[H\033[2J"},
    {"cup", "\033[%i%p1%d;%p2%dH"},
    {"cuf", "\033[%p1%dC"},
    {"civis", "\033[?25l"},
    {"cnorm", "\033[?25h"},
    {"el", "\033[K"},
    {"csr", "\033[%i%p1%d;%p2%dr"},
    {"ind", "\n"},
    {"ri", "\033M"},
    {"sgr0", "\033[m"},
    {"bold", "\033[1m"},
    {"rev", "\033[7m"},
    {"smul", "\033[4m"},
    {"setaf", "\033[38;5;%p1%dm"},
    {"setab", "\033[48;5;%p1%dm"},
    {"smcup", "\033[?1049h"},
    {"rmcup", "\033[?1049l"},
};

static struct built_in find_built_in(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(built_in_entry); i++) {
        if (text_equal(built_in_entry[i].name, name)) {
            return built_in_entry[i];
        }
    }
    return (struct built_in){name};
}

/* NULL if the entry lacks it. `name` must name a string capability. */
static const char *capability(const char *name)
{
    return cur_term ? tigetstr(name) : find_built_in(name).string;
}

/* Returns a numeric capability of the terminal, or 0 if its entry lacks it. */
static int numeric_capability(const char *name)
{
    return cur_term ? MAX(tigetnum(name), 0) : find_built_in(name).number;
}

static bool has_flag(const char *name)
{
    return (cur_term ? tigetflag(name) : find_built_in(name).number) > 0;
}

enum colour_depth terminfo_depth(void)
{
    const int colours =
        capability("setaf") && capability("setab") ? numeric_capability("colors") : 0;
    if (colours >= DIRECT_COLOURS) {
        return DEPTH_DIRECT;
    }
    if (colours >= palettes[DEPTH_256].colours) {
        return DEPTH_256;
    }
    return colours >= palettes[DEPTH_8].colours ? DEPTH_8 : DEPTH_NONE;
}

/* Newer terminals all imitate xterm. If no entry is installed, the built-in one is used. */
static void load_entry(const char *type)
{
    int reason;
    if (!type || !*type || setupterm(type, STDOUT_FILENO, &reason) != OK) {
        setupterm("xterm-256color", STDOUT_FILENO, &reason);
    }
}

bool terminfo_load(struct error *error)
{
    const char *type = getenv("TERM");
    load_entry(type);
    if (!capability("cup") || !capability("clear") || (type && text_equal(type, "dumb"))) {
        terminfo_unload();
        return error_set(
            error,
            "a terminal of type '%s' cannot show the editor; set TERM, or edit by script: "
            "wowed FILE -c COMMAND, or wowed FILE < SCRIPT",
            type ? type : "");
    }
    return true;
}

void terminfo_unload(void)
{
    del_curterm(cur_term);
}

struct cell terminfo_size(void)
{
    const struct cell size = {numeric_capability("cols"), numeric_capability("lines")};
    return size.x > 0 && size.y > 0 ? size : (struct cell){USUAL_COLUMNS, USUAL_ROWS};
}

bool terminfo_is_ansi(void)
{
    return text_starts_with(capability("cup"), "\033[");
}

static void add_key(struct decoder *decoder, const char *name, press key)
{
    const char *bytes = capability(name);
    if (bytes) {
        decoder_add_key(decoder, bytes, key);
    }
}

void terminfo_add_keys(struct decoder *decoder)
{
    static const struct {
        const char *name;
        press key;
    } keys[] = {
        {"kcuu1", PRESS_UP},      {"kcud1", PRESS_DOWN},    {"kcub1", PRESS_LEFT},
        {"kcuf1", PRESS_RIGHT},   {"khome", PRESS_HOME},    {"kend", PRESS_END},
        {"kpp", PRESS_PAGE_UP},   {"knp", PRESS_PAGE_DOWN}, {"kich1", PRESS_INSERT},
        {"kdch1", PRESS_DELETE},  {"kent", PRESS_ENTER},    {"kcbt", PRESS_SHIFT | PRESS_TAB},
        {"kbs", PRESS_BACKSPACE},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        add_key(decoder, keys[i].name, keys[i].key);
    }
    for (press number = 1; number <= 12; number++) {
        char *name = text_format("kf%u", (unsigned)number);
        add_key(decoder, name, PRESS_F1 + number - 1);
        free(name);
    }
}

struct capabilities terminfo_capabilities(enum colour_depth depth)
{
    const bool forced = depth != terminfo_depth();
    const int excluded = forced || depth == DEPTH_NONE ? 0 : numeric_capability("ncv");
    /* ECMA-48's reset covers the colours, and "sgr0" would also reset the character set. */
    const bool ansi = terminfo_is_ansi();
    return (struct capabilities){
        .strings =
            {
                [CAPABILITY_CLEAR] = capability("clear"),
                [CAPABILITY_MOVE] = capability("cup"),
                [CAPABILITY_COLUMN] = capability("hpa"),
                [CAPABILITY_RIGHT] = capability("cuf"),
                [CAPABILITY_HIDE_CURSOR] = capability("civis"),
                [CAPABILITY_SHOW_CURSOR] = capability("cnorm"),
                [CAPABILITY_ERASE] = capability("ech"),
                [CAPABILITY_ERASE_TO_END] = capability("el"),
                [CAPABILITY_SCROLL_REGION] = capability("csr"),
                [CAPABILITY_SCROLL_UP] = capability("ind"),
                [CAPABILITY_SCROLL_DOWN] = capability("ri"),
                [CAPABILITY_PLAIN] = ansi ? "\033[m" : capability("sgr0"),
                [CAPABILITY_BOLD] = excluded & NCV_BOLD ? NULL : capability("bold"),
                [CAPABILITY_REVERSE] = excluded & NCV_REVERSE ? NULL : capability("rev"),
                [CAPABILITY_UNDERLINE] = excluded & NCV_UNDERLINE ? NULL : capability("smul"),
                [CAPABILITY_DEFAULT_COLOURS] = ansi ? NULL : capability("op"),
                [CAPABILITY_FOREGROUND] = forced ? palettes[depth].foreground : capability("setaf"),
                [CAPABILITY_BACKGROUND] = forced ? palettes[depth].background : capability("setab"),
            },
        .erases_in_colour = has_flag("bce"),
        .moves_in_style = has_flag("msgr"),
        .wraps_at_once = has_flag("am") && !has_flag("xenl"),
    };
}

void terminfo_expand(const char *string, int first, int second, struct buffer *out)
{
    const char *rest = string ? tiparm(string, first, second) : NULL;
    while (rest && *rest) {
        /* "$<5>" asks for a delay, which only a terminal without flow control would need. */
        const char *delay = strstr(rest, "$<");
        const char *end = delay ? strchr(delay, '>') : NULL;
        buffer_add(out, rest, end ? (size_t)(delay - rest) : strlen(rest));
        rest = end ? end + 1 : NULL;
    }
}

void terminfo_write_start(struct buffer *out)
{
    terminfo_expand(capability("smcup"), 0, 0, out);
    terminfo_expand(capability("smkx"), 0, 0, out);
}

void terminfo_write_reset(struct buffer *out)
{
    static const char *const names[] = {"sgr0", "op", "cnorm", "rmkx", "rmcup"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        terminfo_expand(capability(names[i]), 0, 0, out);
    }
}
