#include "editor/guide.h"

#include "base/memory.h"

enum { MOST_LINES = 4 };

/* A line of help, and the commands whose keys it lists. Without any, it is a heading. */
struct topic {
    const char *text;
    const char *lines[MOST_LINES];
    const char *section; /* for a heading, the config section of its topics' keys, if not [keys] */
};

static const struct topic topics[] = {
    {"First steps"},
    {"move the cursor, as the arrows do",
     {"cursor -1 0", "cursor 0 1", "cursor 0 -1", "cursor 1 0"}},
    {"move far", {"cursor -8 0", "cursor 0 8", "cursor 0 -8", "cursor 8 0"}},
    {"use the tool: paint, place, set a corner, pick up", {"apply"}},
    {"erase, or delete the selection", {"erase"}},
    {"choose ground or a platform; it picks its own edges", {"terrains"}},
    {"choose a single tile to paint", {"palette"}},
    {"draw rectangles; again, outlines", {"draw rect frame"}},
    {"choose an object or a zone to place", {"kinds"}},
    {"select a region, to move, copy, reskin or delete what is in it", {"region"}},
    {"edit the object here, else the level's settings", {"inspect"}},
    {"undo, redo", {"undo", "redo"}},
    {"save; export a copy for the game, or export again", {"save", "export-again"}},
    {"jump to the next problem that the check found", {"next-finding"}},
    {"cancel, or close a panel", {"cancel"}},
    {"type a command; Tab completes it", {"prompt"}},
    {"quit", {"quit"}},
    {"this help", {"help"}},

    {"Playing"},
    {"playtest: play the level here; from the cursor", {"playtest", "playtest cursor"}},
    {"reach: show how far a jump goes from the cursor", {"reach"}},
    {"solve: search for a route to the goal; again, play it", {"solve"}},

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
    {"layers: choose, hide, rename, reorder; add a tileset", {"layers"}},
    {"a count: then digits, then the key to press that often", {"times"}},
    {"repeat the last edit at the cursor", {"repeat"}},

    {"Objects and regions"},
    {"next and previous object", {"next", "previous"}},
    {"search the placed objects, and edit many at once", {"objects"}},
    {"the next of the objects that overlap here", {"cycle"}},
    {"resize a zone", {"stretch"}},
    {"link the object here to another, by pointing at it", {"aim"}},
    {"go along a link to the object at its other end", {"follow"}},
    {"the level's settings: name, environment, music", {"inspect level"}},
    {"add the object here to the selection, or drop it", {"toggle"}},
    {"select the connected ground", {"select-ground"}},
    {"select all of this tile", {"select-tile"}},
    {"copy, cut, paste", {"copy", "cut", "hold"}},
    {"insert a column, stretching the ground", {"stretch-columns"}},
    {"with an object's tool: place a line of them; an arc", {"draw line", "draw ellipse ring"}},

    {"In a region", .section = "region-keys"},
    {"select only a region's objects, to move them without the ground", {"only"}},
    {"reskin a region's ground with another terrain", {"reskin"}},

    {"While pasting", .section = "stamp-keys"},
    {"paste opaque, so that a room keeps its air", {"opaque"}},

    {"In a line or an arc of objects", .section = "spread-keys"},
    {"fewer or more objects", {"spread fewer", "spread more"}},
    {"a lower or a higher arc", {"spread lower", "spread higher"}},

    {"Among the points of a path", .section = "point-keys"},
    {"previous and next point", {"next-point -1", "next-point 1"}},

    {"Seeing"},
    {"zoom in, out, to the whole level", {"zoom in", "zoom out", "zoom fit"}},
    {"pan", {"pan -12 0", "pan 0 6", "pan 0 -6", "pan 12 0"}},
    {"next and previous ledge", {"ledge next", "ledge previous"}},
    {"along the row to the next or previous edge", {"edge next", "edge previous"}},
    {"down to the floor", {"floor"}},
    {"unsaved changes: see them on the map, and revert one", {"changes"}},
    {"conflicts of a merge: see both sides, and take one", {"conflicts"}},
    {"history: list the undo steps, and go back to one", {"history"}},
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

    {"In lists, fields and the atlas", .section = "panel-keys"},
    {"move; the arrows do too, even in a search",
     {"step -1 0", "step 0 1", "step 0 -1", "step 1 0"}},
    {"move far", {"step -8 0", "step 0 8", "step 0 -8", "step 8 0"}},
    {"a page up or down", {"step 0 -10", "step 0 10"}},
    {"go to the first or the last", {"step 0 -1000000", "step 0 1000000"}},
    {"take or edit what is chosen", {"accept"}},
    {"the second action, which the last line names", {"other"}},
    {"in the atlas, mark a corner of a block", {"corner"}},
    {"go back to the level", {"cancel"}},

    {"Among conflicts", .section = "conflict-keys"},
    {"take ours; take theirs", {"take ours", "take theirs"}},
    {"keep the place as it is now", {"take current"}},
    {"take ours, or theirs, for all the rest", {"take ours rest", "take theirs rest"}},
    {"save and quit", {"wq"}},

    {GUIDE_PLAY_HEADING, .section = "play-keys"},
    {"steer; the arrows do too", {"control left", "control down", "control up", "control right"}},
    {"jump, roll, dash, dash diagonally",
     {"control jump", "control roll", "control dash", "control diagonal"}},
    {"pause", {"pause"}},
    {"one frame back or forward; six", {"rewind 1", "advance 1", "rewind 6", "advance 6"}},
    {"rewind", {"rewind"}},
    {"slower, faster", {"speed slower", "speed faster"}},
    {"start again from the spawn", {"playtest spawn"}},
    {"save the keys of this run", {"prompt \"save-run \""}},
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

/* Enter runs a topic's command if it has just one, and that is for the level. */
static void add_topic(struct menu *menu, const struct keymap *keymap, const struct topic *topic,
                      bool on_level)
{
    struct buffer keys = {0};
    write_keys(keymap, topic, &keys);
    if (keys.size > 0) {
        menu_add(menu, keys.bytes, topic->text)->command =
            on_level && !topic->lines[1] ? text_copy(topic->lines[0]) : NULL;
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
            add_topic(menu, &editor->settings.keys, &(struct topic){text, {line}}, true);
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
static void add_bindings(struct menu *menu, const struct keymap *keymap, bool on_level)
{
    for (size_t i = 0; i < keymap->count; i++) {
        const char *line = keymap->bindings[i].command;
        struct buffer key = {0};
        press_write(keymap->bindings[i].key, &key);
        if (!is_explained(line)) {
            menu_add(menu, key.bytes, line)->command = on_level ? text_copy(line) : NULL;
        }
        buffer_clear(&key);
    }
}

void guide_add_keys(struct menu *menu, const struct editor *editor)
{
    const struct settings *settings = &editor->settings;
    const struct keymap *keymap = &settings->keys;
    for (const struct topic *topic = topics; topic < topics + COUNT_OF(topics); topic++) {
        if (topic->lines[0]) {
            add_topic(menu, keymap, topic, keymap == &settings->keys);
        } else {
            menu_add_heading(menu, topic->text);
            keymap = topic->section ? settings_keymap(settings, topic->section) : &settings->keys;
        }
    }
    add_tools(menu, editor);
    menu_add_heading(menu, "Your own keys");
    add_bindings(menu, &settings->keys, true);
    for (size_t i = 0; i < settings->mode_keymap_count; i++) {
        add_bindings(menu, &settings->mode_keymaps[i].keymap, false);
    }
}
