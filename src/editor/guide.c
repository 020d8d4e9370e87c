#include "editor/guide.h"

#include "base/memory.h"

enum { MOST_LINES = 4 };

/* A line of help, and the commands whose keys it lists. Without any, it is a heading. */
struct topic {
    const char *text;
    const char *lines[MOST_LINES];
};

static const struct topic topics[] = {
    {"First steps"},
    {"move the cursor, as the arrows do",
     {"cursor -1 0", "cursor 0 1", "cursor 0 -1", "cursor 1 0"}},
    {"move far", {"cursor -8 0", "cursor 0 8", "cursor 0 -8", "cursor 8 0"}},
    {"use the tool: paint, place, set a corner, pick up", {"apply"}},
    {"erase, or delete the selection", {"erase"}},
    {"choose ground to paint; it picks its own edges", {"terrains"}},
    {"choose a single tile to paint", {"palette"}},
    {"draw rectangles; again, outlines", {"draw rect frame"}},
    {"choose an object or a zone to place", {"kinds"}},
    {"edit the object here, else the level's settings", {"inspect"}},
    {"undo, redo", {"undo", "redo"}},
    {"save; export a copy for the game", {"save", "export-again"}},
    {"jump to the next problem that the check found", {"next-finding"}},
    {"cancel, or close a panel", {"cancel"}},
    {"type a command; Tab completes it", {"prompt"}},
    {"quit", {"quit"}},
    {"this help", {"help"}},

    {"Drawing"},
    {"pencil: one cell at a time", {"draw pencil"}},
    {"pen down, so that moving draws; or erases", {"pen", "pen erase"}},
    {"line", {"draw line"}},
    {"ellipse; again, a ring", {"draw ellipse ring"}},
    {"flood fill", {"draw fill"}},
    {"eyedropper: take the tile under the cursor", {"pick"}},
    {"previous and next tile, terrain or kind", {"choice -1", "choice 1"}},
    {"the atlas, to take a tile or a block such as a tree", {"atlas"}},
    {"random variation on or off", {"vary"}},
    {"mirror, flip, rotate the brush, region or stamp", {"mirror", "flip", "rotate"}},
    {"next tile layer, such as the background", {"next-layer"}},
    {"layers: choose, dim, lock, hide", {"layers"}},
    {"a count: then digits, then the key to press that often", {"times"}},
    {"repeat the last edit at the cursor", {"repeat"}},

    {"Objects and regions"},
    {"next and previous object", {"next", "previous"}},
    {"search the placed objects, and edit many at once", {"objects"}},
    {"the next of the objects that overlap here", {"cycle"}},
    {"resize a zone", {"stretch"}},
    {"the level's settings: name, environment, music", {"inspect level"}},
    {"select a region of all layers", {"region"}},
    {"copy, cut, paste", {"copy", "cut", "hold"}},

    {"Seeing"},
    {"zoom in, out, to the whole level", {"zoom in", "zoom out", "zoom fit"}},
    {"pan", {"pan -12 0", "pan 0 6", "pan 0 -6", "pan 12 0"}},
    {"centre on the cursor", {"centre"}},
    {"go to X Y, a mark or a kind", {"prompt \"goto \""}},
    {"set a mark; go to one", {"prompt \"mark \"", "marks"}},
    {"list the problems that the check found", {"findings"}},
    {"the log of messages", {"log"}},
    {"fold the side panel", {"panel"}},
    {"redraw the screen", {"redraw"}},

    {"Files"},
    {"browse files to open", {"browse"}},
    {"scenes: switch, create, rename, close, delete", {"scenes"}},
    {"previous and next open level", {"scene previous", "scene next"}},
    {"export, and run your play command", {"play"}},
    {"suspend to the shell", {"suspend"}},
};

/* Two keys for a topic of one command; otherwise the one with the shortest name for each. */
static void write_keys(const struct keymap *keymap, const struct topic *topic, struct buffer *out)
{
    if (!topic->lines[1]) {
        keymap_write_keys(keymap, topic->lines[0], 2, out);
        return;
    }
    for (size_t i = 0; i < MOST_LINES && topic->lines[i]; i++) {
        struct buffer shortest = {0};
        for (size_t j = 0; j < keymap->count; j++) {
            struct buffer name = {0};
            press_write(keymap->bindings[j].key, &name);
            if (text_equal(keymap->bindings[j].command, topic->lines[i]) &&
                (shortest.size == 0 || name.size < shortest.size)) {
                buffer_splice(&shortest, 0, shortest.size, name.bytes, name.size);
            }
            buffer_clear(&name);
        }
        buffer_printf(out, "%s%s", out->size > 0 && shortest.size > 0 ? " " : "",
                      buffer_text(&shortest));
        buffer_clear(&shortest);
    }
}

static void add_topic(struct menu *menu, const struct keymap *keymap, const struct topic *topic)
{
    struct buffer keys = {0};
    write_keys(keymap, topic, &keys);
    if (keys.size > 0) {
        menu_add(menu, keys.bytes, topic->text)->command =
            topic->lines[1] ? NULL : text_copy(topic->lines[0]);
    }
    buffer_clear(&keys);
}

/* It names the kinds that the tool places, so that a search finds them. The caller frees it. */
static char *describe_tool(const struct document *document, int digit)
{
    const struct game *game = document->level->game;
    const char *name = tool_name(document, digit);
    const char *separator = ": ";
    struct buffer text = {0};
    buffer_printf(&text, "the %s tool", name);
    for (size_t i = 0; i < game->kind_count; i++) {
        if (game->kinds[i]->tool == digit && !text_equal_nocase(game->kinds[i]->name, name)) {
            buffer_printf(&text, "%s%s", separator, game->kinds[i]->name);
            separator = ", ";
        }
    }
    return buffer_take(&text);
}

static void add_tools(struct menu *menu, const struct editor *editor)
{
    menu_add_heading(menu, "Tools");
    for (int digit = 0; editor->document && digit < TOOL_COUNT; digit++) {
        char *line = text_format("tool %d", digit);
        char *text = describe_tool(editor->document, digit);
        if (tool_exists(editor->document, digit)) {
            add_topic(menu, &editor->settings.keys, &(struct topic){text, {line}});
        }
        free(text);
        free(line);
    }
}

static bool is_explained(const char *line)
{
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        for (size_t j = 0; j < MOST_LINES; j++) {
            if (text_equal(topics[i].lines[j], line)) {
                return true;
            }
        }
    }
    return text_starts_with(line, "tool ");
}

/* Lists keys with the command that each runs, for those that no topic explains. */
static void add_bindings(struct menu *menu, const char *heading, const struct keymap *keymap,
                         bool on_level)
{
    menu_add_heading(menu, heading);
    for (size_t i = 0; i < keymap->count; i++) {
        const char *line = keymap->bindings[i].command;
        struct buffer key = {0};
        press_write(keymap->bindings[i].key, &key);
        if (!on_level || !is_explained(line)) {
            menu_add(menu, key.bytes, line)->command = on_level ? text_copy(line) : NULL;
        }
        buffer_clear(&key);
    }
}

void guide_add_keys(struct menu *menu, const struct editor *editor)
{
    const struct keymap *keymap = &editor->settings.keys;
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        if (topics[i].lines[0]) {
            add_topic(menu, keymap, &topics[i]);
        } else {
            menu_add_heading(menu, topics[i].text);
        }
    }
    add_tools(menu, editor);
    add_bindings(menu, "Your own keys", keymap, true);
    for (size_t i = 0; i < editor->settings.mode_keymap_count; i++) {
        const struct mode_keymap *own = &editor->settings.mode_keymaps[i];
        const char *heading = text_equal(own->section, "panel-keys") ? "In panels" : own->section;
        add_bindings(menu, heading, &own->keymap, false);
    }
}
