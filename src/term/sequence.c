#include "term/sequence.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

enum { BELL = 0x07, ESCAPE = 0x1B, DEL = 0x7F };
enum { MOST_NUMBERS = 3, LARGEST_NUMBER = 100000, PASTE_START = 200 };

/* The bits of a mouse report's first number. */
enum {
    REPORT_BUTTON = 3, /* 3 is none */
    REPORT_SHIFT = 4,
    REPORT_META = 8,
    REPORT_CONTROL = 16,
    REPORT_MOTION = 32,
    REPORT_WHEEL = 64,
    REPORT_EXTRA_BUTTONS = 128,
};

/* In kitty's protocol: the type of a key event, and the codes of keys that type no character. */
enum { KEY_REPEATED = 2, KEY_RELEASED = 3 };
enum { FIRST_FUNCTIONAL_KEY = 0xE000, FIRST_KEYPAD_KEY = 57399, LAST_FUNCTIONAL_KEY = 0xF8FF };

/* What lies between "ESC [" or "ESC O" and the final byte. */
struct parameters {
    char marker; /* a leading character, such as the '<' of a mouse report, or 0 */
    int32_t numbers[MOST_NUMBERS];
    int32_t details[MOST_NUMBERS]; /* what follows each number after a ':', or 0 */
    size_t count;
    bool understood;
};

static const struct input_sequence unfinished = {.type = SEQUENCE_UNFINISHED};

static struct input_sequence ignored(size_t size)
{
    return (struct input_sequence){.type = SEQUENCE_IGNORED, .size = size};
}

/* Returns a sequence of `size` bytes that presses `key`, or an ignored one if `key` is 0. */
static struct input_sequence key_press_sequence(press key, uint32_t modifiers, size_t size)
{
    const struct event event = {.type = EVENT_PRESS, .key = key | modifiers, .bare_key = key};
    return key == 0 ? ignored(size) : (struct input_sequence){SEQUENCE_EVENT, size, event};
}

static press key_of_ascii(uint8_t byte)
{
    switch (byte) {
    case '\0':
        return PRESS_CONTROL | ' ';
    case '\t':
        return PRESS_TAB;
    case '\n':
    case '\r':
        return PRESS_ENTER;
    case '\b':
    case DEL:
        return PRESS_BACKSPACE;
    default:
        return byte >= ' ' ? byte : PRESS_CONTROL | (byte + (byte < ESCAPE ? 0x60U : 0x40U));
    }
}

static struct input_sequence read_character(const char *bytes, size_t size, bool last)
{
    const uint8_t lead = (uint8_t)bytes[0];
    if (lead < 0x80) {
        return key_press_sequence(key_of_ascii(lead), 0, 1);
    }
    const size_t wanted = 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    size_t found = 1;
    while (found < MIN(size, wanted) && ((uint8_t)bytes[found] & 0xC0) == 0x80) {
        found++;
    }
    if (found == size && found < wanted && !last) {
        return unfinished;
    }
    const char *at = bytes;
    const uint32_t character = utf8_next(&at, bytes + found);
    return key_press_sequence(utf8_is_control(character) ? 0 : character, 0, found);
}

static struct input_sequence read_meta(const char *bytes, size_t size, bool last)
{
    const struct input_sequence character = read_character(bytes + 1, size - 1, last);
    if (character.type == SEQUENCE_IGNORED) {
        return key_press_sequence(PRESS_ESCAPE, 0, 1);
    }
    return character.type == SEQUENCE_EVENT
               ? key_press_sequence(character.event.key, PRESS_META, character.size + 1)
               : unfinished;
}

/* Decodes a mouse report. The column and row in `at` count from 1. */
static struct input_sequence mouse_report(int32_t code, struct cell at, bool released, size_t size)
{
    const int32_t button = code & REPORT_BUTTON;
    const int32_t last_button = code & REPORT_WHEEL ? 1 : BUTTON_RIGHT;
    if (code < 0 || code >= REPORT_EXTRA_BUTTONS || button > last_button) {
        return ignored(size);
    }
    struct mouse mouse = {.at = {MAX(at.x - 1, 0), MAX(at.y - 1, 0)}};
    mouse.modifiers |= code & REPORT_SHIFT ? PRESS_SHIFT : 0;
    mouse.modifiers |= code & REPORT_META ? PRESS_META : 0;
    mouse.modifiers |= code & REPORT_CONTROL ? PRESS_CONTROL : 0;
    if (code & REPORT_WHEEL) {
        mouse.action = button == 0 ? MOUSE_WHEEL_UP : MOUSE_WHEEL_DOWN;
    } else {
        const enum mouse_action held = code & REPORT_MOTION ? MOUSE_DRAG : MOUSE_DOWN;
        mouse.action = released ? MOUSE_UP : held;
        mouse.button = (enum mouse_button)button;
    }
    return (struct input_sequence){SEQUENCE_EVENT, size, {.type = EVENT_MOUSE, .mouse = mouse}};
}

/* From a terminal that knows no SGR reports: "ESC [ M" and three numbers, each one byte, offset
 * by 32. */
static struct input_sequence read_old_mouse_report(const char *bytes, size_t size, bool last)
{
    enum { SIZE = 6 };
    if (size < SIZE) {
        return last ? ignored(size) : unfinished;
    }
    const int32_t code = (uint8_t)bytes[3] - ' ';
    const struct cell at = {(uint8_t)bytes[4] - ' ', (uint8_t)bytes[5] - ' '};
    /* A release does not say of which button. */
    const bool released = (code & (REPORT_BUTTON | REPORT_MOTION | REPORT_WHEEL)) == REPORT_BUTTON;
    return mouse_report(released ? code & ~REPORT_BUTTON : code, at, released, SIZE);
}

/* The Linux console's F1 to F5: "ESC [ [" and a letter. */
static struct input_sequence read_console_key(const char *bytes, size_t size, bool last)
{
    enum { SIZE = 4 };
    if (size < SIZE) {
        return last ? ignored(size) : unfinished;
    }
    const bool known = bytes[3] >= 'A' && bytes[3] <= 'E';
    return known ? key_press_sequence(PRESS_F1 + (press)(bytes[3] - 'A'), 0, SIZE)
                 : ignored(SIZE - 1);
}

static press key_of_letter(char letter)
{
    static const char letters[] = "ABCDHFPQRS";
    static const press keys[] = {PRESS_UP,  PRESS_DOWN, PRESS_RIGHT,  PRESS_LEFT,   PRESS_HOME,
                                 PRESS_END, PRESS_F1,   PRESS_F1 + 1, PRESS_F1 + 2, PRESS_F1 + 3};
    const char *found = memchr(letters, letter, COUNT_OF(keys));
    return found ? keys[found - letters] : 0;
}

static press key_of_number(int32_t number)
{
    static const press editing[] = {PRESS_HOME,    PRESS_INSERT,    PRESS_DELETE, PRESS_END,
                                    PRESS_PAGE_UP, PRESS_PAGE_DOWN, PRESS_HOME,   PRESS_END};
    static const int32_t function_keys[] = {11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24};
    for (press i = 0; i < COUNT_OF(function_keys); i++) {
        if (function_keys[i] == number) {
            return PRESS_F1 + i;
        }
    }
    return number >= 1 && number <= (int32_t)COUNT_OF(editing) ? editing[number - 1] : 0;
}

/* xterm sends one more than a sum: 1 for Shift, 2 for Alt, 4 for Ctrl and 8 for Meta. */
static uint32_t modifiers_of_number(int32_t number)
{
    const int32_t bits = MAX(number - 1, 0);
    return (bits & 1 ? PRESS_SHIFT : 0U) | (bits & (2 | 8) ? PRESS_META : 0U) |
           (bits & 4 ? PRESS_CONTROL : 0U);
}

static struct parameters read_parameters(const char *at, const char *end)
{
    struct parameters parameters = {.understood = true};
    if (at < end && *at >= '<') {
        parameters.marker = *at++;
    }
    int32_t *number = &parameters.numbers[0];
    int32_t unused = 0;
    for (parameters.count = at < end; at < end; at++) {
        const size_t last = parameters.count - 1;
        if (*at >= '0' && *at <= '9') {
            *number = MIN(*number * 10 + (*at - '0'), LARGEST_NUMBER);
        } else if (*at == ';' && parameters.count < MOST_NUMBERS) {
            number = &parameters.numbers[parameters.count++];
        } else if (*at == ':') {
            number = number == &parameters.numbers[last] ? &parameters.details[last] : &unused;
        } else {
            parameters.understood = false;
        }
    }
    return parameters;
}

/* A key's code in kitty's protocol. The result is 0 for Shift and others that we do not name. */
static press key_of_code(int32_t code)
{
    static const press keypad[] = {
        '0', '1', '2', '3', '4',         '5', '6', '7',        '8',         '9',      '.',
        '/', '*', '-', '+', PRESS_ENTER, '=', ',', PRESS_LEFT, PRESS_RIGHT, PRESS_UP, PRESS_DOWN};
    if (code >= FIRST_FUNCTIONAL_KEY && code <= LAST_FUNCTIONAL_KEY) {
        const size_t position = (size_t)(code - FIRST_KEYPAD_KEY);
        return position < COUNT_OF(keypad) ? keypad[position] : 0;
    }
    if (code == ESCAPE) {
        return PRESS_ESCAPE;
    }
    if (code == '\t' || code == '\r' || code == DEL) {
        return key_of_ascii((uint8_t)code);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return is_surrogate || utf8_is_control((uint32_t)code) ? 0 : (press)code;
}

/* "ESC [ CODE : SHIFTED ; MODIFIERS u". With Shift, a key that types gives another character. */
static struct input_sequence coded_key(const struct parameters *given, uint32_t modifiers,
                                       size_t size)
{
    const press bare = key_of_code(given->numbers[0]);
    press key = bare;
    if (modifiers & PRESS_SHIFT && press_is_text(bare)) {
        const press capital = bare >= 'a' && bare <= 'z' ? bare - 'a' + 'A' : bare;
        key = given->details[0] != 0 ? key_of_code(given->details[0]) : capital;
        modifiers &= ~(uint32_t)PRESS_SHIFT;
    }
    const struct event event = {.type = EVENT_PRESS, .key = key | modifiers, .bare_key = bare};
    return key == 0 ? ignored(size) : (struct input_sequence){SEQUENCE_CODED_KEY, size, event};
}

/* Decodes a sequence that began with "ESC [". */
static struct input_sequence control_sequence(const struct parameters *given, char final,
                                              size_t size)
{
    const int32_t *numbers = given->numbers;
    if (given->marker == '<' && given->count == 3 && (final == 'M' || final == 'm')) {
        return mouse_report(numbers[0], (struct cell){numbers[1], numbers[2]}, final == 'm', size);
    }
    if (given->marker || given->count > 2) {
        return ignored(size);
    }
    const uint32_t modifiers = modifiers_of_number(numbers[1]);
    switch (final) {
    case '~':
        return numbers[0] == PASTE_START
                   ? (struct input_sequence){.type = SEQUENCE_PASTE, .size = size}
                   : key_press_sequence(key_of_number(numbers[0]), modifiers, size);
    case '$':
        return key_press_sequence(key_of_number(numbers[0]), PRESS_SHIFT, size);
    case '^':
        return key_press_sequence(key_of_number(numbers[0]), PRESS_CONTROL, size);
    case '@':
        return key_press_sequence(key_of_number(numbers[0]), PRESS_CONTROL | PRESS_SHIFT, size);
    case 'u':
        return coded_key(given, modifiers, size);
    case 'Z':
        return key_press_sequence(PRESS_TAB, PRESS_SHIFT | modifiers, size);
    default:
        break;
    }
    if (final >= 'a' && final <= 'd' && given->count == 0) {
        return key_press_sequence(key_of_letter((char)(final - 'a' + 'A')), PRESS_SHIFT, size);
    }
    /* With a first number above 1 it is no key but a report, such as the cursor's position. */
    return key_press_sequence(numbers[0] <= 1 ? key_of_letter(final) : 0, modifiers, size);
}

/* Decodes a sequence that began with "ESC O". */
static struct input_sequence keypad_sequence(const struct parameters *given, char final,
                                             size_t size)
{
    if (final >= 'a' && final <= 'd') {
        return key_press_sequence(key_of_letter((char)(final - 'a' + 'A')), PRESS_CONTROL, size);
    }
    if (final == 'M' || (final >= 'j' && final <= 'y')) {
        return key_press_sequence(key_of_ascii((uint8_t)(final - 0x40)), 0, size);
    }
    const int32_t number = given->numbers[given->count > 1];
    return key_press_sequence(key_of_letter(final), modifiers_of_number(number), size);
}

static struct input_sequence read_csi_sequence(const char *bytes, size_t size, bool last)
{
    size_t end = 2;
    while (end < size && bytes[end] >= '0' && bytes[end] <= '9') {
        end++;
    }
    /* rxvt ends a sequence with '$', which elsewhere is followed by more. */
    const bool shifted = end > 2 && end < size && bytes[end] == '$';
    while (!shifted && end < size && bytes[end] >= ' ' && bytes[end] <= '?') {
        end++;
    }
    if (end == size && !last) {
        return unfinished;
    }
    if (end == size || (uint8_t)bytes[end] < ' ' || (uint8_t)bytes[end] > '~') {
        return end == 2 ? read_meta(bytes, size, true) : ignored(end);
    }
    const struct parameters parameters = read_parameters(bytes + 2, bytes + end);
    if (parameters.marker == '?' && (bytes[end] == 'u' || bytes[end] == 'c')) {
        return (struct input_sequence){.type = bytes[end] == 'u' ? SEQUENCE_KEYBOARD_ANSWER
                                                                 : SEQUENCE_DEVICE_ANSWER,
                                       .size = end + 1};
    }
    if (!parameters.understood) {
        return ignored(end + 1);
    }
    if (bytes[1] == 'O') {
        return keypad_sequence(&parameters, bytes[end], end + 1);
    }
    struct input_sequence sequence = control_sequence(&parameters, bytes[end], end + 1);
    sequence.event.repeated = parameters.details[1] == KEY_REPEATED;
    if (sequence.event.type == EVENT_PRESS && parameters.details[1] == KEY_RELEASED) {
        sequence.event.type = EVENT_RELEASE;
    }
    return sequence;
}

/* An OSC, DCS or APC string: a reply to another program. Unterminated, it was a Meta key. */
static struct input_sequence read_string(const char *bytes, size_t size, bool last)
{
    size_t end = 2;
    while (end < size && (uint8_t)bytes[end] >= ' ') {
        end++;
    }
    if (end < size && bytes[end] == BELL) {
        return ignored(end + 1);
    }
    const bool escaped = end < size && bytes[end] == ESCAPE;
    if (escaped && end + 1 < size && bytes[end + 1] == '\\') {
        return ignored(end + 2);
    }
    return end + escaped == size && !last ? unfinished : read_meta(bytes, size, true);
}

struct input_sequence sequence_read(const char *bytes, size_t size, bool last)
{
    if (bytes[0] != ESCAPE) {
        return read_character(bytes, size, last);
    }
    if (size == 1) {
        return last ? key_press_sequence(PRESS_ESCAPE, 0, 1) : unfinished;
    }
    switch (bytes[1]) {
    case ESCAPE:
        return key_press_sequence(PRESS_ESCAPE, 0, 1);
    case '[':
        if (size > 2 && bytes[2] == 'M') {
            return read_old_mouse_report(bytes, size, last);
        }
        if (size > 2 && bytes[2] == '[') {
            return read_console_key(bytes, size, last);
        }
        return read_csi_sequence(bytes, size, last);
    case 'O':
        return read_csi_sequence(bytes, size, last);
    case ']':
    case 'P':
    case '_':
        return read_string(bytes, size, last);
    default:
        return read_meta(bytes, size, last);
    }
}
