/* Commands that open a list of things in the level, or about the editor. */
#include "base/memory.h"
#include "command/table.h"
#include "diff/tile_title.h"
#include "editor/background.h"
#include "editor/guide.h"
#include "editor/phrase.h"
#include "mode/list.h"
#include "mode/playtest.h"
#include "view/tile_picture.h"

/* The list is for finding an object; a level with more is searched by kind. */
enum { MOST_LISTED_OBJECTS = 20000 };

static void add_tile_item(struct menu *menu, const struct document *document, struct tile tile)
{
    const struct tile_type *type = game_tile_type(document->level->game, tile);
    struct buffer title = {0};
    struct buffer place = {0};
    struct buffer detail = {0};
    tile_write_title(document->level, tile, &title);
    tile_write(tile, &place);
    if (!text_equal(buffer_text(&title), buffer_text(&place))) {
        buffer_add_text(&detail, buffer_text(&place));
    }
    if (level_tile_collision(document->level, tile).solid) {
        buffer_add_text(&detail, detail.size > 0 ? " solid" : "solid");
    }
    if (type && type->words) {
        buffer_printf(&detail, " %s", type->words);
    }
    struct menu_item *item = menu_add(menu, buffer_text(&title), buffer_text(&detail));
    item->has_tile = true;
    item->tile = tile;
    item->command = menu_command("brush", buffer_text(&place));
    item->other_command = menu_command("atlas", buffer_text(&place));
    menu->has_pictures = menu->has_pictures || tile_has_picture(document, tile);
    buffer_clear(&title);
    buffer_clear(&place);
    buffer_clear(&detail);
}

static bool run_palette(struct call *call)
{
    const struct document *document = call->document;
    struct menu *menu = list_open(call->editor, "Tiles");
    size_t count;
    struct swatch *swatches = brush_palette(document->level, document_grid(document), &count);
    menu->other_label = "atlas";
    menu_add_heading(menu, "recent");
    for (size_t i = 0; i < document->brush.recent_count; i++) {
        add_tile_item(menu, document, document->brush.recent[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || swatches[i].group != swatches[i - 1].group) {
            menu_add_heading(menu, swatches[i].group);
        }
        add_tile_item(menu, document, swatches[i].tile);
    }
    free(swatches);
    menu_filter(menu);
    return true;
}

static bool run_terrains(struct call *call)
{
    const struct brush *brush = &call->document->brush;
    struct menu *menu = list_open(call->editor, "Ground");
    for (size_t i = 0; i < brush->terrain_count; i++) {
        const struct terrain *terrain = &brush->terrains[i];
        const char *detail = terrain->wang ? terrain->wang->name : "picks its own edges";
        struct menu_item *item = menu_add(menu, terrain->name, detail);
        item->has_tile = true;
        item->tile = terrain_sample(terrain);
        menu->has_pictures |= terrain->wang && tile_has_picture(call->document, item->tile);
        item->command = menu_command("ground", item->label);
    }
    menu_add_prompt(menu, "learn...", "from the selected region", "learn ");
    menu_filter(menu);
    return true;
}

/* The prompt asks for the kind, since a game that takes any shape takes any name too. */
static void add_new_shapes(struct menu *menu)
{
    static const char *const shapes[][3] = {
        {"new path", "a polyline, point by point", "sketch polyline "},
        {"new polygon", "point by point", "sketch polygon "},
        {"new box", "between two corners", "sketch box "},
        {"new ellipse", "between two corners", "sketch ellipse "},
        {"new text", "between two corners", "sketch text "},
        {"new point", "an object of a new kind", "sketch point "},
    };
    menu_add_heading(menu, "Shapes, of any kind that you name");
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        menu_add_prompt(menu, shapes[i][0], shapes[i][1], shapes[i][2]);
    }
}

static bool run_kinds(struct call *call)
{
    const struct game *game = call->document->level->game;
    struct menu *menu = list_open(call->editor, "Place");
    size_t current = 0;
    menu->other_label = "select all";
    for (int digit = 0; digit < TOOL_COUNT; digit++) {
        menu_add_heading(menu, tool_name(call->document, digit));
        for (size_t i = 0; i < game->kind_count; i++) {
            const struct kind *kind = game->kinds[i];
            if (kind->tool != digit) {
                continue;
            }
            if (kind == document_kind(call->document, call->editor->tool.digit)) {
                current = menu->count;
            }
            struct menu_item *item = menu_add(menu, kind->name, kind->help ? kind->help : "");
            item->kind = kind;
            item->command = menu_command("kind", kind->name);
            item->other_command = menu_command("select", kind->name);
        }
    }
    if (game->open) {
        add_new_shapes(menu);
    }
    menu_filter(menu);
    menu_choose_item(menu, current);
    return true;
}

/* The fields that differ from their defaults, and so tell one object from the others. */
static void add_distinct_fields(const struct object *object, struct buffer *out)
{
    const struct schema *schema = &object->kind->schema;
    for (size_t i = 0; i < object->fields.count; i++) {
        const struct member *member = &object->fields.members[i];
        const struct field *field = schema_find(schema, member->key);
        if (!field || !value_equal(&member->value, &field->fallback)) {
            buffer_add_char(out, ' ');
            phrase_field(schema, member->key, &member->value, out);
        }
    }
}

static bool run_objects(struct call *call)
{
    const struct level *level = call->document->level;
    const struct kind *kind =
        call->count > 0 ? game_require_kind(level->game, call->words[0], call->error) : NULL;
    if (call->count > 0 && !kind) {
        return false;
    }
    struct menu *menu = list_open(call->editor, "Objects");
    struct keys keys = {0};
    menu->other_label = "select all listed";
    level_objects(level, kind, &keys);
    for (size_t i = 0; i < MIN(keys.count, MOST_LISTED_OBJECTS); i++) {
        const struct object *object = level_object(level, keys.items[i]);
        const struct area cells = object_cells(object, level_layer(level, object->layer));
        struct buffer detail = {0};
        struct buffer command = {0};
        buffer_printf(&detail, "%d,%d", (int)cells.left, (int)cells.top);
        add_distinct_fields(object, &detail);
        buffer_add_text(&command, "goto ");
        phrase_key(keys.items[i], &command);
        struct menu_item *item = menu_add(menu, object->kind->name, buffer_text(&detail));
        item->kind = object->kind;
        item->key = keys.items[i];
        item->has_place = true;
        item->place = area_corner(object_cells(object, document_grid(call->document)));
        item->command = buffer_take(&command);
        buffer_clear(&detail);
    }
    if (keys.count > MOST_LISTED_OBJECTS) {
        call_say(call, "the first %d of %zu; ':objects KIND' lists one kind", MOST_LISTED_OBJECTS,
                 keys.count);
    }
    keys_clear(&keys);
    menu_filter(menu);
    return true;
}

static bool run_layers(struct call *call)
{
    static const char *const types[] = {"tiles", "objects", "kept as it is"};
    const struct level *level = call->document->level;
    struct menu *menu = list_open(call->editor, "Layers");
    menu->other_label = "dim, lock, hide, show";
    menu->more_label = "edit";
    menu->opener = text_copy("layers");
    for (size_t number = level->layer_count; number > 0; number--) {
        const struct layer *layer = level->layers[number - 1];
        const uint32_t switches = document_switches(call->document, layer);
        char *opacity = text_format(", %.0f%%", layer->opacity * 100);
        char *detail = text_format(
            "%s%s%s%s%s", types[layer->type], layer->opacity < 1 ? opacity : "",
            switches & LAYER_DIMMED ? ", dim" : "", switches & LAYER_LOCKED ? ", locked" : "",
            switches & LAYER_HIDDEN ? ", hidden" : "");
        struct menu_item *item = menu_add(menu, layer->name, detail);
        item->command = text_format("layer #%zu", number);
        item->other_command = text_format("cycle-layer #%zu", number);
        item->more_command = text_format("layer-actions #%zu", number);
        free(detail);
        free(opacity);
    }
    menu_add_heading(menu, "more");
    menu_add_prompt(menu, "add a layer...", "NAME [objects]", "add-layer ");
    menu_add_prompt(menu, "add a tileset...", ".tsx, .tsj or PNG", "add-tileset ");
    menu_filter(menu);
    menu_choose_item(menu, level->layer_count - 1 -
                               level_layer_position(level, document_grid(call->document)->id));
    return true;
}

static bool run_marks(struct call *call)
{
    const struct value *marks = &call->document->marks;
    struct menu *menu = list_open(call->editor, "Marks");
    for (size_t i = 0; i < marks->count; i++) {
        const struct member *mark = &marks->members[i];
        struct menu_item *item = menu_add(menu, mark->key, NULL);
        item->command = menu_command("goto", mark->key);
        item->has_place = true;
        item->place = document_mark_cell(call->document, &mark->value);
    }
    menu_add_prompt(menu, "mark this place...", NULL, "mark ");
    menu_filter(menu);
    return true;
}

static bool run_findings(struct call *call)
{
    const struct findings *findings = &call->document->findings;
    background_finish(call->editor);
    if (findings->count == 0) {
        call_say(call, "the check finds nothing wrong");
        return true;
    }
    struct menu *menu = list_open(call->editor, "Findings");
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        if (i == 0 || finding->severity != finding[-1].severity) {
            menu_add_heading(menu, finding->severity == SEVERITY_ERROR ? "errors" : "warnings");
        }
        struct buffer detail = {0};
        finding_describe(finding, &detail);
        struct menu_item *item = menu_add(menu, finding->rule, buffer_text(&detail));
        item->command = text_format("next-finding %zu", i + 1);
        item->has_place = finding->has_cell;
        item->place = document_cell_from_main(call->document, finding->cell);
        buffer_clear(&detail);
    }
    menu_filter(menu);
    return true;
}

static bool run_log(struct call *call)
{
    static const char *const labels[] = {
        [NOTE_INFO] = "note", [NOTE_WARNING] = "warning", [NOTE_ERROR] = "error"};
    const struct editor *editor = call->editor;
    struct menu *menu = list_open(call->editor, "Log, newest first");
    for (size_t i = editor->log_count; i > 0; i--) {
        menu_add(menu, labels[editor->log[i - 1].kind], editor->log[i - 1].text);
    }
    menu_filter(menu);
    return true;
}

static void add_command_item(struct menu *menu, const struct command *command)
{
    char *label = text_format(":%s", command->name);
    char *detail =
        text_format("%s%s%s", command->help, *command->usage ? ": " : "", command->usage);
    char *typed = text_format("%s ", command->name);
    menu_add_prompt(menu, label, detail, typed);
    free(label);
    free(detail);
    free(typed);
}

static void show_help(const struct call *call)
{
    struct menu *menu = list_open(call->editor, "Help: type to search");
    menu->fills_screen = true;
    guide_add_keys(menu, call->editor);
    menu_add_heading(menu, "Commands");
    for (const struct command_group *group = command_groups; group->title; group++) {
        /* These are for binding keys. Their keys are explained above, and nobody types them. */
        if (group->commands == panel_commands) {
            continue;
        }
        for (const struct command *command = group->commands; command->name; command++) {
            add_command_item(menu, command);
        }
    }
    line_edit_set(&menu->filter, call->count > 0 ? call->words[0] : "");
    menu_filter(menu);
    if (playtest_is_open(call->editor)) {
        menu_scroll_to_heading(menu, GUIDE_PLAY_HEADING);
    }
}

static bool run_help(struct call *call)
{
    if (call->interactive) {
        show_help(call);
        return true;
    }
    for (const struct command_group *group = command_groups; group->title; group++) {
        for (const struct command *command = group->commands; command->name; command++) {
            if (call->count == 0 || text_contains_nocase(command->name, call->words[0])) {
                buffer_printf(&call->reply->output, "%s%s%s%s\t%s\t%s\n", command->name,
                              command->flags & FORCIBLE ? "[!]" : "", *command->usage ? " " : "",
                              command->usage, group->title, command->help);
            }
        }
    }
    return true;
}

const struct command browse_commands[] = {
    {"palette", "", ON_LEVEL, run_palette, "Choose a tile by name or group"},
    {"terrains", "", ON_LEVEL, run_terrains, "Choose a terrain: ground that picks its own edges"},
    {"kinds", "", ON_LEVEL, run_kinds, "Choose a kind of object or zone to place"},
    {"objects", "[KIND]", ON_LEVEL, run_objects,
     "Search the placed objects, to jump to one or select many"},
    {"layers", "", ON_LEVEL, run_layers, "Choose, hide, lock, rename or reorder layers"},
    {"marks", "", ON_LEVEL, run_marks, "Go to a mark"},
    {"findings", "", ON_LEVEL, run_findings, "List what the check found"},
    {"log", "", 0, run_log, "Read every message so far"},
    {"help", "[WORD]", 0, run_help, "Search the keys and commands"},
    {0},
};
