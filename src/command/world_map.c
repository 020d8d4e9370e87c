#include "command/world_map.h"

#include <math.h>

enum { MAP_COLUMNS = 70, MAP_ROWS = 16 };

struct world_map {
    char rows[MAP_ROWS][MAP_COLUMNS];
    struct box bounds;
    double pixels_per_column; /* a row is twice as many, since characters are tall */
};

static struct cell character_at(const struct world_map *map, double x, double y)
{
    const double column = round((x - map->bounds.left) / map->pixels_per_column);
    const double row = round((y - map->bounds.top) / (2 * map->pixels_per_column));
    return (struct cell){(int32_t)CLAMP(column, 0, MAP_COLUMNS - 1),
                         (int32_t)CLAMP(row, 0, MAP_ROWS - 1)};
}

static void draw_level(struct world_map *map, struct box box, size_t number)
{
    const struct area area = area_between(character_at(map, box.left, box.top),
                                          character_at(map, box.right, box.bottom));
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            const bool on_side = x == area.left || x == area.right;
            const bool on_end = y == area.top || y == area.bottom;
            char *character = &map->rows[y][x];
            if (on_side && on_end) {
                *character = '+';
            } else if ((on_side || on_end) && *character == ' ') {
                *character = on_side ? '|' : '-';
            }
        }
    }
    char *label = text_format("%zu", number);
    const struct cell centre = area_centre(area);
    memcpy(&map->rows[centre.y][centre.x], label,
           MIN(strlen(label), (size_t)(MAP_COLUMNS - centre.x)));
    free(label);
}

static void write_map(const struct level_place *levels, size_t count, struct buffer *out)
{
    struct world_map map = {.bounds = levels->box};
    memset(map.rows, ' ', sizeof map.rows);
    for (size_t i = 0; i < count; i++) {
        map.bounds = box_union(map.bounds, levels[i].box);
    }
    const double across = (map.bounds.right - map.bounds.left) / (MAP_COLUMNS - 1);
    const double down = (map.bounds.bottom - map.bounds.top) / (2 * (MAP_ROWS - 1));
    map.pixels_per_column = fmax(fmax(across, down), 1);
    for (size_t i = 0; i < count; i++) {
        draw_level(&map, levels[i].box, i + 1);
    }
    for (int32_t y = 0; y <= character_at(&map, 0, map.bounds.bottom).y; y++) {
        size_t length = MAP_COLUMNS;
        while (length > 0 && map.rows[y][length - 1] == ' ') {
            length--;
        }
        buffer_add(out, map.rows[y], length);
        buffer_add_char(out, '\n');
    }
}

void world_map_write(const struct level_places *places, const char *current, struct buffer *out)
{
    for (size_t first = 0, count = 0; first < places->count; first += count) {
        const struct level_place *levels = &places->items[first];
        count = 1;
        while (first + count < places->count && text_equal(levels[count].world, levels->world)) {
            count++;
        }
        text_add_printable(out, levels->world);
        buffer_add_text(out, *levels->world ? "\n" : "");
        write_map(levels, count, out);
        for (size_t i = 0; i < count; i++) {
            const struct box box = levels[i].box;
            buffer_printf(out, "%3zu ", i + 1);
            text_add_printable(out, levels[i].name);
            buffer_printf(out, ", %.0fx%.0f at %.0f,%.0f%s\n", box.right - box.left,
                          box.bottom - box.top, box.left, box.top,
                          text_equal(levels[i].name, current) ? " (this level)" : "");
        }
    }
}
