#include "level/exact.h"

#include <stdio.h>
#include <string.h>

#include "base/literal.h"
#include "base/memory.h"
#include "format/level/level_format.h"
#include "format/registry.h"

static const struct format_options options = {0};

struct level *level_from_text(const char *text, const char *path)
{
    struct error error;
    struct level *level = format_load_bytes(path, text, strlen(text), &options, NULL, NULL, &error);
    if (!level) {
        fputs(text, stderr);
    }
    assert_ok(level != NULL, &error);
    return level;
}

char *level_to_text(const struct level *level, const char *path)
{
    struct buffer text = {0};
    struct report report = {0};
    struct error error;
    assert_ok(format_save_bytes(level, path, &format_level, &options, &text, &report, &error),
              &error);
    assert_int_equal(report.count, 0);
    return buffer_take(&text);
}

void assert_value(const struct value *value, const char *literal)
{
    struct buffer text = {0};
    assert_non_null(value);
    literal_write(value, NULL, &text);
    assert_string_equal(buffer_text(&text), literal);
    buffer_clear(&text);
}

static void assert_same_value(const struct value *a, const struct value *b)
{
    struct buffer text = {0};
    literal_write(a, NULL, &text);
    assert_value(b, buffer_text(&text));
    buffer_clear(&text);
}

/* An empty map and null both mean no members. */
static void assert_same_members(const struct value *a, const struct value *b)
{
    if (a->count > 0 || b->count > 0) {
        assert_same_value(a, b);
    }
}

static void assert_same_point(struct point a, struct point b)
{
    const struct value numbers[] = {value_real(a.x), value_real(b.x), value_real(a.y),
                                    value_real(b.y)};
    assert_same_value(&numbers[0], &numbers[1]);
    assert_same_value(&numbers[2], &numbers[3]);
}

static void assert_same_layer(const struct layer *a, const struct layer *b)
{
    assert_string_equal(a->name, b->name);
    assert_int_equal(a->source, b->source);
    assert_int_equal(a->backdrop, b->backdrop);
    assert_same_point(a->offset, b->offset);
    assert_same_members(&a->residue, &b->residue);
}

static void assert_same_tileset(const struct tileset *a, const struct tileset *b)
{
    assert_int_equal(a->source, b->source);
    assert_int_equal(a->columns, b->columns);
    assert_int_equal(a->rows, b->rows);
    assert_same_value(&a->image, &b->image);
    assert_same_members(&a->residue, &b->residue);
}

static void list_spawns_last(const struct level *level, struct keys *out)
{
    struct keys all = {0};
    level_objects(level, NULL, &all);
    for (int spawns = 0; spawns <= 1; spawns++) {
        for (size_t i = 0; i < all.count; i++) {
            if ((level_object(level, all.items[i])->kind->role == ROLE_SPAWN) == spawns) {
                keys_add(out, all.items[i]);
            }
        }
    }
    keys_clear(&all);
}

static void assert_same_objects(const struct level *a, const struct level *b)
{
    struct keys a_keys = {0};
    struct keys b_keys = {0};
    list_spawns_last(a, &a_keys);
    list_spawns_last(b, &b_keys);
    assert_int_equal(a_keys.count, b_keys.count);
    for (size_t i = 0; i < MIN(a_keys.count, b_keys.count); i++) {
        const struct object *x = level_object(a, a_keys.items[i]);
        const struct object *y = level_object(b, b_keys.items[i]);
        assert_string_equal(x->kind->name, y->kind->name);
        assert_int_equal(x->kind->is_zone, y->kind->is_zone);
        assert_int_equal(x->kind->defined, y->kind->defined);
        assert_int_equal(x->file_id, y->file_id);
        assert_int_equal(level_layer_position(a, x->layer), level_layer_position(b, y->layer));
        assert_same_point(x->position, y->position);
        assert_same_point(x->size, y->size);
        assert_same_point(x->anchor, y->anchor);
        assert_same_members(&x->fields, &y->fields);
        assert_same_members(&x->residue, &y->residue);
    }
    keys_clear(&a_keys);
    keys_clear(&b_keys);
}

void assert_same_level(const struct level *a, const struct level *b)
{
    assert_same_members(&a->fields, &b->fields);
    assert_same_members(&a->residue, &b->residue);
    assert_int_equal(a->layer_count, b->layer_count);
    for (size_t i = 0; i < a->layer_count; i++) {
        assert_same_layer(a->layers[i], b->layers[i]);
    }
    assert_int_equal(a->tilesets.count, b->tilesets.count);
    for (size_t i = 0; i < a->tilesets.count; i++) {
        assert_same_tileset(&a->tilesets.items[i], &b->tilesets.items[i]);
    }
    assert_same_objects(a, b);
    assert_true(level_equal(a, b));
}
