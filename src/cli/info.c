/* wowed info: what a level holds. The prose is made from the same facts as the JSON. */
#include "base/memory.h"
#include "cli/console.h"
#include "cli/plain_value.h"
#include "cli/subcommand.h"
#include "model/level_projection.h"
#include "syntax/json/json.h"

static struct value collect_area(struct area area)
{
    struct value bounds = {0};
    if (!area_is_empty(area)) {
        map_add(&bounds, "x", value_int(area.left));
        map_add(&bounds, "y", value_int(area.top));
        map_add(&bounds, "width", value_int(area_width(area)));
        map_add(&bounds, "height", value_int(area_height(area)));
    }
    return bounds;
}

static struct value collect_layer(const struct level *level, const struct layer *layer)
{
    const struct cell cell = level_cell_in_tiles(level, layer);
    struct value facts = value_map();
    map_add(&facts, "name", value_text(layer->name));
    map_add(&facts, "type", value_text(layer_type_name(layer->type)));
    map_add(&facts, "cell_width", value_int(cell.x));
    map_add(&facts, "cell_height", value_int(cell.y));
    map_add(&facts, "cells", value_int((int64_t)layer->grid.count));
    map_add(&facts, "objects", value_int((int64_t)layer->object_count));
    map_add(&facts, "bounds", collect_area(grid_bounds(&layer->grid)));
    return facts;
}

static struct value collect_kinds(const struct level *level)
{
    struct table tally = {0};
    for (size_t i = 0; i < level->objects.count; i++) {
        const uintptr_t kind = (uintptr_t)level_object_at(level, i)->kind;
        table_increment(&tally, kind);
    }
    struct value counts = value_map();
    for (size_t i = 0; i < level->game->kind_count; i++) {
        const struct kind *kind = level->game->kinds[i];
        const uint32_t count = table_get(&tally, (uintptr_t)kind);
        if (count > 0 || kind->defined) {
            map_add(&counts, kind->name, value_int(count));
        }
    }
    table_clear(&tally);
    return counts;
}

static struct value collect_facts(const char *path, const struct format *format,
                                  const struct level *level)
{
    const struct layer *main = level_main_layer(level);
    const struct field_sources sources = level_field_sources(level);
    struct value facts = value_map();
    map_add(&facts, "file", value_text(path));
    map_add(&facts, "format", value_text(format->name));
    map_add(&facts, "game", value_text(level->game->name));
    map_add(&facts, "name", value_text(value_as_text(level_field(level, "name"), "")));
    map_add(&facts, "bounds", collect_area(main ? level_bounds(level, main) : AREA_EMPTY));
    map_add(&facts, "cells", value_int((int64_t)level->cell_count));
    map_add(&facts, "fields", plain_fields(&sources, NULL));
    struct value *layers = map_add(&facts, "layers", value_list());
    for (size_t i = 0; i < level->layer_count; i++) {
        list_add(layers, collect_layer(level, level->layers[i]));
    }
    map_add(&facts, "objects", collect_kinds(level));
    return facts;
}

static void write_line(struct buffer *out, const char *indent, const char *label,
                       struct buffer *text)
{
    char *line = text_format("%s%-*s %s", indent, *indent ? 18 : 20, label, buffer_text(text));
    text_add_printable(out, line);
    buffer_add_char(out, '\n');
    buffer_clear(text);
    free(line);
}

static long long number_in(const struct value *map, const char *key)
{
    return value_as_int(map_get(map, key), 0);
}

static void write_bounds(const struct value *bounds, const char *before, struct buffer *text)
{
    if (value_is(bounds, VALUE_MAP)) {
        buffer_printf(text, "%s%lld x %lld from %lld,%lld", before, number_in(bounds, "width"),
                      number_in(bounds, "height"), number_in(bounds, "x"), number_in(bounds, "y"));
    }
}

static void write_members(const char *heading, const struct value *map, bool zeroes,
                          struct buffer *out)
{
    for (size_t i = 0; i < map->count; i++) {
        struct buffer text = {0};
        if (zeroes || value_as_int(&map->members[i].value, 1) != 0) {
            buffer_add_text(out, heading);
            heading = "";
            field_format(NULL, &map->members[i].value, &text);
            const bool none = text.size == 0 || map->members[i].value.type == VALUE_NULL;
            buffer_truncate(&text, none ? 0 : text.size);
            buffer_add_text(&text, none ? "none" : "");
            write_line(out, "  ", map->members[i].key, &text);
        }
    }
}

static void write_prose(const struct value *facts, const struct format *format, struct buffer *out)
{
    const struct value *layers = map_get(facts, "layers");
    struct buffer text = {0};
    buffer_printf(&text, "%s (%s)", format->title, format->name);
    write_line(out, "", "format", &text);
    buffer_add_text(&text, value_as_text(map_get(facts, "game"), ""));
    write_line(out, "", "game", &text);
    buffer_printf(&text, "%lld", number_in(facts, "cells"));
    write_bounds(map_get(facts, "bounds"), ", in ", &text);
    write_line(out, "", "tiles", &text);
    write_members("fields\n", map_get(facts, "fields"), true, out);
    buffer_add_text(out, layers->count > 0 ? "layers, from the top\n" : "");
    for (size_t i = layers->count; i > 0; i--) {
        const struct value *layer = &layers->items[i - 1];
        const long long count = number_in(layer, "cells") + number_in(layer, "objects");
        buffer_printf(&text, "%lld %s", count, value_as_text(map_get(layer, "type"), ""));
        if (count == 1 && text_ends_with_nocase(buffer_text(&text), "s")) {
            buffer_truncate(&text, text.size - 1);
        }
        write_bounds(map_get(layer, "bounds"), ", in ", &text);
        write_line(out, "  ", value_as_text(map_get(layer, "name"), ""), &text);
    }
    write_members("objects\n", map_get(facts, "objects"), false, out);
}

static int run_info(const struct arguments *arguments)
{
    const struct format_options options = {.game = arguments_get(arguments, "--game")};
    const struct format *format;
    struct level *level = console_load(arguments->operands.items[0], &options, &format);
    if (!level) {
        return STATUS_FAILED;
    }
    struct value facts = collect_facts(arguments->operands.items[0], format, level);
    struct buffer out = {0};
    if (arguments_get(arguments, "--json")) {
        json_write(&facts, JSON_INDENTED, 0, &out);
        buffer_add_char(&out, '\n');
    } else {
        write_prose(&facts, format, &out);
    }
    value_clear(&facts);
    level_free(level);
    return console_print(&out) ? STATUS_DONE : STATUS_FAILED;
}

static const struct flag flags[] = {
    {"--json", NULL, "print one JSON object"},
    GAME_FLAG,
    {0},
};

const struct subcommand subcommand_info = {
    .name = "info",
    .operands = "FILE",
    .fewest = 1,
    .most = 1,
    .summary = "Say what a level holds",
    .example = "wowed info caves.wowlv --json",
    .flags = flags,
    .run = run_info,
};
