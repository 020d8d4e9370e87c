/* The user's config.ini: settings, key bindings and recent levels. See doc/config.md. */
#ifndef WOWED_EDITOR_SETTINGS_H
#define WOWED_EDITOR_SETTINGS_H

#include <stdbool.h>

#include "base/error.h"
#include "base/report.h"
#include "base/text.h"
#include "canvas/canvas.h"
#include "editor/keymap.h"

enum { MOST_RECENT_LEVELS = 10 };

/* The bindings of one section of the file, such as [panel-keys]. */
struct mode_keymap {
    char *section;
    struct keymap keymap;
};

struct settings {
    char *tileset;  /* the folder of the game's art, or NULL */
    char *projects; /* the folder of the user's projects; NULL without a home */
    char *play;     /* the command line that plays a level, or NULL */
    bool mouse;
    bool panel;
    bool minimap;
    bool keeps_background; /* the terminal's own shows behind the level and the panels */
    struct display_overrides overrides;
    struct keymap keys;               /* the key bindings for editing the level */
    struct mode_keymap *mode_keymaps; /* one for each section [*-keys] of the built-in file */
    size_t mode_keymap_count;
    struct texts recent; /* absolute paths, newest first */
};

/* Whether a line would run; lets a bad binding be reported where it stands. */
typedef bool binding_checker(const char *command, struct error *error);

/*
 * The built-in defaults, then the user's file, whose bad lines are reported and skipped. Without a
 * `checker`, as for scripts, the user's bindings are not read.
 */
void settings_load(struct settings *settings, binding_checker *checker, struct report *report);
void settings_clear(struct settings *settings);

/* Finds a keymap by its section's name; NULL if the built-in file has no such section. */
struct keymap *settings_keymap(const struct settings *settings, const char *section);

/* Each reads a value as the setting `colours` or `glyphs` takes it. */
bool display_override_colours(struct display_overrides *overrides, const char *text,
                              struct error *error);
bool display_override_glyphs(struct display_overrides *overrides, const char *text,
                             struct error *error);

/* Puts a level first among the recent ones, or drops it; the rest of the file stays as it is. */
bool settings_note_recent(struct settings *settings, const char *path, bool exists,
                          struct error *error);

/* The setting `tileset` alone, which the caller frees; NULL if there is none. */
char *settings_tileset_folder(void);

/* An absolute path for one that a person typed, who may have started it with "~/". */
char *settings_expand_path(const char *typed, const char *folder);

#endif
