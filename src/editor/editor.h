/* All the state of an editing session. Commands change it; view/ draws it. */
#ifndef WOWED_EDITOR_EDITOR_H
#define WOWED_EDITOR_EDITOR_H

#include <stdbool.h>
#include <stddef.h>

#include "editor/document.h"
#include "editor/line_edit.h"
#include "editor/menu.h"
#include "editor/mode.h"
#include "editor/settings.h"
#include "editor/tool.h"

enum { MOST_ANSWERS = 3 };

struct answer {
    press key;
    const char *label;
    char *command;
    const char *then; /* a second command, for when the first succeeds without asking more */
};

/* Esc is always an answer too, and does nothing. */
struct question {
    char *text; /* NULL when none is being asked */
    struct answer answers[MOST_ANSWERS];
    size_t count;
};

struct prompt {
    bool open;
    struct line_edit line;
    struct texts history; /* oldest first */
    size_t recalled;      /* how far back in `history` the line came from; 0 for a fresh line */
    struct texts completions;
    size_t completion;      /* the index of the completion in the line, plus one; 0 for none */
    size_t completed_from;  /* the byte where the word being completed starts */
    struct buffer guidance; /* the usage of the command being typed */
};

/* What only the program around the editor can do. Any may be NULL, as in a script. */
struct host {
    void (*write_screen)(struct editor *editor, struct buffer *out);
    void (*redraw)(void *context);
    void (*suspend)(void *context);
    bool (*run_program)(void *context, const struct texts *arguments, struct error *error);
    progress_hook *progress;
    void *context;
};

struct editor {
    struct host host;
    struct scheduler scheduler; /* only the event loop runs it, so nothing ticks in a script */
    bool on_screen;      /* a person is at a terminal, so keep journals and the recent levels */
    bool hears_releases; /* the terminal reports when keys are let go, in a real-time panel */
    bool key_repeats;    /* the key being handled is known to come from holding it down */
    bool quitting;
    struct settings settings;
    const char *game;  /* the game named on the command line; may be NULL */
    struct cell size;  /* the screen's size in columns and rows */
    const char *doing; /* "Opening" or "Saving", for progress */

    struct document **documents;
    size_t document_count;
    struct document *document; /* the current one; NULL when none is open */
    char *project;             /* the folder that `create` uses; NULL for the current level's */

    struct tool tool;
    struct clipboard clipboard;
    struct buffer last_edit; /* the command that `repeat` runs */
    bool counting;           /* digits are a count for the next key */
    int32_t count;
    bool dragging; /* a mouse button went down on the level, and is still down */

    struct modes modes;

    /* These two open over any mode, and take the keys from it. */
    struct prompt prompt;
    struct question question;

    struct note *log; /* oldest first */
    size_t log_count;
    size_t log_seen; /* the notes from here on are on the status line */
};

/* The editor has no level and no settings yet; see settings_load. */
struct editor *editor_new(void);
void editor_free(struct editor *editor);

/* Logs a message and puts it on the status line. */
PRINTF_LIKE(3, 4)
void editor_say(struct editor *editor, enum note_kind kind, const char *format, ...);
void editor_say_error(struct editor *editor, const struct error *error);

/* Says each note, and clears the report. */
void editor_say_report(struct editor *editor, struct report *report);

/* Replaces any question with a new one, to which the caller adds answers. These take `command`. */
PRINTF_LIKE(2, 3) void editor_ask(struct editor *editor, const char *format, ...);
struct answer *editor_add_answer(struct editor *editor, press key, const char *label,
                                 char *command);
void editor_drop_question(struct editor *editor);

/* Makes a level current, or none, and leaves every mode. */
void editor_switch_to(struct editor *editor, struct document *document);

/* Brings everything that follows from other state up to date; call it before drawing. */
void editor_refresh(struct editor *editor);

#endif
