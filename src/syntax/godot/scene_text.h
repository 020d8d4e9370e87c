/*
 * The text of a Godot scene or resource (.tscn, .tres): sections, each a header with attributes and
 * then entries. Values stay as text; scene_value.h interprets them. Every byte that was read is
 * kept, so writing changes only what was edited.
 */
#ifndef WOWED_SYNTAX_GODOT_SCENE_TEXT_H
#define WOWED_SYNTAX_GODOT_SCENE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/table.h"

/* One `key = value`, in a header or below it. */
struct scene_entry {
    char *key;
    char *value;
    char *before; /* the text from the previous entry to the value, key included */
    char *after;  /* the rest of the value's line, without the line end; may be NULL */
    uint32_t line;
};

struct scene_entries {
    struct scene_entry *items;
    size_t count;
    struct table index; /* by the hash of a key, to a position plus one; empty in a short list */
};

struct scene_section {
    char *tag;
    struct scene_entries attributes, entries;
    char *before;         /* the blank lines and comments above the section */
    char *after;          /* the closing bracket and the rest of its line */
    const char *line_end; /* the line ending that the file uses */
    uint32_t line;        /* 0 in one that was added */
    bool removed;         /* the section stays in the list, but is not written */
    struct scene_section *previous, *next;
};

struct scene_text {
    struct scene_section *first; /* never NULL once read */
    char *after;
};

/* Whether the bytes start as a scene does. */
bool scene_text_probe(const char *bytes, size_t size);

/* A NUL must follow the bytes. The caller clears `out`, even after a failure. */
bool scene_text_read(const char *bytes, size_t size, struct scene_text *out, struct error *error);
void scene_text_write(const struct scene_text *text, struct buffer *out);
void scene_text_clear(struct scene_text *text);

/* Whether the text is exactly one value, so that storing it cannot change a file's structure. */
bool scene_text_is_value(const char *text);

/* Adds an empty section after `previous`. */
struct scene_section *section_insert(struct scene_section *previous, const char *tag);

/* Puts the sections from `first` to `last` after `previous`. None is the first of the text. */
void sections_move(struct scene_section *first, struct scene_section *last,
                   struct scene_section *previous);

/* These take a NULL section, and give NULL if there is no such key. */
const struct scene_entry *section_entry(const struct scene_section *section, const char *key);
const char *section_value(const struct scene_section *section, const char *key);
const char *section_attribute(const struct scene_section *section, const char *key);

/* Each copies `value`, in place of the old one or after the rest. NULL removes the key. */
void section_set_value(struct scene_section *section, const char *key, const char *value);
void section_set_attribute(struct scene_section *section, const char *key, const char *value);

/* As section_set_value, but a new entry goes before all the others. */
void section_set_first_value(struct scene_section *section, const char *key, const char *value);

#endif
