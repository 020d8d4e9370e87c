#include "format/ldtk/describe.h"

#include "format/ldtk/tree.h"
#include "syntax/json/json.h"

struct describer {
    struct buffer place; /* the keys and names that lead to the value, each after a dot */
    struct buffer *out;
};

static bool is_derived(const char *key)
{
    return text_starts_with(key, "__") || text_lists("toc autoLayerTiles cachedPixelData", key);
}

static void add_line(struct describer *describer, const struct value *value)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s=", describer->place.size > 0 ? describer->place.bytes + 1 : "");
    json_write(value, JSON_COMPACT, 0, &line);
    text_add_printable(describer->out, line.bytes);
    buffer_add_char(describer->out, '\n');
    buffer_clear(&line);
}

/* What an item of a list is called, or NULL. A position would change when another is inserted. */
static const struct value *name_of(const struct value *item)
{
    static const char *const keys[] = {"identifier", "__identifier", "uid"};
    const struct value *name = NULL;
    for (size_t i = 0; !name && i < COUNT_OF(keys); i++) {
        name = tree_get(item, keys[i]);
    }
    return name;
}

static void describe_value(struct describer *describer, const struct value *value);

static void describe_item(struct describer *describer, const struct value *item)
{
    const struct value *name = name_of(item);
    if (!name) {
        add_line(describer, item);
        return;
    }
    buffer_add_char(&describer->place, '.');
    if (name->type == VALUE_TEXT) {
        buffer_add_text(&describer->place, name->bytes);
    } else {
        json_write(name, JSON_COMPACT, 0, &describer->place);
    }
    describe_value(describer, item);
}

static void describe_value(struct describer *describer, const struct value *value)
{
    const size_t length = describer->place.size;
    const bool lists_maps =
        value->type == VALUE_LIST && value->count > 0 && value->items->type == VALUE_MAP;
    if (value->type != VALUE_MAP && !lists_maps) {
        add_line(describer, value);
        return;
    }
    for (size_t i = 0; i < value->count; i++) {
        if (lists_maps) {
            describe_item(describer, &value->items[i]);
        } else if (!is_derived(value->members[i].key)) {
            buffer_printf(&describer->place, ".%s", value->members[i].key);
            describe_value(describer, &value->members[i].value);
        }
        buffer_truncate(&describer->place, length);
    }
}

void ldtk_describe(const struct value *root, struct buffer *out)
{
    struct describer describer = {.out = out};
    describe_value(&describer, root);
    buffer_clear(&describer.place);
}
