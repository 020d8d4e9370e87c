/*
 * Curses has no call that changes how many colours a terminal has, and the entry that would say so
 * is often not installed. But it accepts a whole compiled entry in TERMINFO, as "hex:...", so a
 * forced depth is a copy of the terminal's own entry with other colours. term(5) has the layout.
 */
#include "term/terminfo.h"

#include <string.h>
#include <term.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

enum { MAGIC_WITH_LONG_NUMBERS = 01036, ABSENT = -1, DIRECT_COLOURS = 1 << 24 };

static const char forced_name[] = "wowed-forced";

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

/* NULL if the entry lacks it. `name` must name a string capability. */
static const char *capability(const char *name)
{
    return tigetstr(name);
}

enum colour_depth terminfo_depth(void)
{
    const int colours = tigetnum("colors");
    if (colours >= DIRECT_COLOURS) {
        return DEPTH_DIRECT;
    }
    if (colours >= palettes[DEPTH_256].colours) {
        return DEPTH_256;
    }
    return colours >= palettes[DEPTH_8].colours ? DEPTH_8 : DEPTH_NONE;
}

static int forced_number(const char *name, const struct palette *palette)
{
    if (text_equal(name, "colors")) {
        return palette->colours;
    }
    if (text_equal(name, "pairs")) {
        return INT16_MAX;
    }
    return text_equal(name, "ncv") ? ABSENT : tigetnum(name);
}

static const char *forced_string(const char *name, const struct palette *palette)
{
    if (text_equal(name, "setaf")) {
        return palette->foreground;
    }
    if (text_equal(name, "setab")) {
        return palette->background;
    }
    if (text_equal(name, "op")) {
        return "\033[39;49m";
    }
    return text_lists("initc initp oc scp setb setf", name) ? NULL : capability(name);
}

static uint16_t count_names(const char *const *names)
{
    uint16_t count = 0;
    while (names[count]) {
        count++;
    }
    return count;
}

static void align(struct buffer *out)
{
    buffer_add_repeated(out, '\0', out->size % 2);
}

static void compile_entry(const struct palette *palette, struct buffer *out)
{
    struct buffer offsets = {0};
    struct buffer strings = {0};
    for (const char *const *name = strnames; *name; name++) {
        const char *string = forced_string(*name, palette);
        buffer_add_u16(&offsets, string ? (uint16_t)strings.size : (uint16_t)ABSENT);
        if (string) {
            buffer_add(&strings, string, strlen(string) + 1);
        }
    }
    buffer_add_u16(out, MAGIC_WITH_LONG_NUMBERS);
    buffer_add_u16(out, sizeof forced_name);
    buffer_add_u16(out, count_names(boolnames));
    buffer_add_u16(out, count_names(numnames));
    buffer_add_u16(out, count_names(strnames));
    buffer_add_u16(out, (uint16_t)strings.size);
    buffer_add(out, forced_name, sizeof forced_name);
    for (const char *const *name = boolnames; *name; name++) {
        buffer_add_char(out, (char)(tigetflag(*name) > 0));
    }
    align(out);
    for (const char *const *name = numnames; *name; name++) {
        buffer_add_u32(out, (uint32_t)forced_number(*name, palette));
    }
    buffer_add(out, offsets.bytes, offsets.size);
    buffer_add(out, strings.bytes, strings.size);
    buffer_clear(&offsets);
    buffer_clear(&strings);
}

/* Without the flag RGB, curses would set up a palette of sixteen million colours. */
static void add_direct_flag(struct buffer *out)
{
    static const char name[] = "RGB";
    /* Flags, numbers and strings; then the entries and the bytes of the table of names. */
    static const uint16_t counts[] = {1, 0, 0, 1, sizeof name};
    align(out);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        buffer_add_u16(out, counts[i]);
    }
    buffer_add_char(out, true);
    align(out);
    buffer_add_u16(out, 0);
    buffer_add(out, name, sizeof name);
}

/* The loaded entry with other colours, as a value for TERMINFO that the caller frees. */
static char *recoloured_entry(enum colour_depth depth)
{
    struct buffer entry = {0};
    struct buffer text = {0};
    compile_entry(&palettes[depth], &entry);
    if (depth == DEPTH_DIRECT) {
        add_direct_flag(&entry);
    }
    buffer_add_text(&text, "hex:");
    for (size_t i = 0; i < entry.size; i++) {
        buffer_printf(&text, "%02X", (unsigned)(uint8_t)entry.bytes[i]);
    }
    buffer_clear(&entry);
    return buffer_take(&text);
}

static SCREEN *start_on_entry(const char *entry)
{
    char *usual = text_copy(getenv("TERMINFO"));
    setenv("TERMINFO", entry, true);
    SCREEN *screen = newterm(forced_name, stdout, stdin);
    if (usual) {
        setenv("TERMINFO", usual, true);
    } else {
        unsetenv("TERMINFO");
    }
    free(usual);
    return screen;
}

/* Returns the name of the entry that it loaded. Newer terminals all imitate xterm. */
static const char *load_entry(void)
{
    const char *const names[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        int reason;
        if (names[i] && *names[i] && setupterm(names[i], STDOUT_FILENO, &reason) == OK) {
            return names[i];
        }
    }
    return NULL;
}

static bool promises_direct_colour(void)
{
    const char *promise = getenv("COLORTERM");
    return promise && text_lists("truecolor 24bit", promise);
}

SCREEN *terminfo_start_curses(const enum colour_depth *depth, struct error *error)
{
    const char *name = load_entry();
    if (!name) {
        error_set(error, "terminfo describes no terminal here; install the package ncurses-base");
        return NULL;
    }
    const bool capable = capability("cup") != NULL;
    enum colour_depth wanted = depth ? *depth : terminfo_depth();
    if (!depth && wanted != DEPTH_NONE && promises_direct_colour()) {
        wanted = DEPTH_DIRECT;
    }
    const bool recolour = wanted != DEPTH_NONE && wanted != terminfo_depth();
    char *entry = recolour ? recoloured_entry(wanted) : NULL;
    del_curterm(cur_term);

    SCREEN *screen = capable && entry ? start_on_entry(entry) : NULL;
    free(entry);
    if (capable && !screen) {
        screen = newterm(name, stdout, stdin);
    }
    if (!screen) {
        error_set(error,
                  "a terminal of type '%s' cannot show the editor; set TERM, or edit by script: "
                  "wowed FILE -c COMMAND, or wowed FILE < SCRIPT",
                  name);
    }
    return screen;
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

void terminfo_write_reset(struct buffer *out)
{
    static const char *const names[] = {"sgr0", "op", "cnorm", "rmkx", "rmcup"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *bytes = capability(names[i]);
        if (bytes) {
            /* What follows "$<" is a delay, which only tputs understands. */
            const char *delay = strstr(bytes, "$<");
            buffer_add(out, bytes, delay ? (size_t)(delay - bytes) : strlen(bytes));
        }
    }
}
