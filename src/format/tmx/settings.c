#include "format/tmx/settings.h"

#include <stddef.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "model/layer.h"
#include "model/projection.h"
#include "model/tileset.h"

enum setting_type { AS_FLAG, AS_PIXELS, AS_FRACTION, AS_COLOUR, AS_CHOICE };

/* Where residue has an attribute that is not at its default. Released files fix this. */
enum setting_home {
    IN_CONTENT,
    IN_SPELLINGS,
    IN_SPELLINGS_PAIRED, /* as [TEXT, DEFAULT], since the writer always gives the attribute */
};

struct tmx_setting {
    const char *name;
    const char *fallback; /* the text that means the same as no attribute */
    enum setting_home home;
    size_t offset;
    enum setting_type type;
    const char *const *choices;
};

#define OF_MAP(member) offsetof(struct projection, member)
#define OF_LAYER(member) offsetof(struct layer, member)

const struct tmx_setting *const tmx_map_settings = (const struct tmx_setting[]){
    {"orientation", "orthogonal", IN_CONTENT, OF_MAP(orientation), AS_CHOICE, orientation_names},
    {"renderorder", "right-down", IN_SPELLINGS_PAIRED, OF_MAP(render_order), AS_CHOICE,
     render_order_names},
    {"hexsidelength", "0", IN_CONTENT, OF_MAP(hex_side), AS_PIXELS},
    {"staggeraxis", "", IN_CONTENT, OF_MAP(stagger_axis), AS_CHOICE, stagger_axis_names},
    {"staggerindex", "", IN_CONTENT, OF_MAP(stagger_index), AS_CHOICE, stagger_index_names},
    {0},
};

const struct tmx_setting *const tmx_tileset_settings = (const struct tmx_setting[]){
    {"objectalignment", "unspecified", IN_SPELLINGS, offsetof(struct tileset, object_alignment),
     AS_CHOICE, alignment_names},
    {0},
};

const struct tmx_setting *const tmx_layer_settings = (const struct tmx_setting[]){
    {"color", "", IN_SPELLINGS, OF_LAYER(object_colour), AS_COLOUR},
    {"draworder", "topdown", IN_SPELLINGS, OF_LAYER(draw_order), AS_CHOICE, draw_order_names},
    {"locked", "0", IN_SPELLINGS, OF_LAYER(locked), AS_FLAG},
    {"opacity", "1", IN_CONTENT, OF_LAYER(opacity), AS_FRACTION},
    {"tintcolor", "", IN_CONTENT, OF_LAYER(tint), AS_COLOUR},
    {0},
};

static bool parse_colour(const char *text, double *out)
{
    colour shade;
    const bool ok = colour_read(text, &shade);
    *out = shade;
    return ok;
}

static bool parse_choice(const char *const *choices, const char *text, double *out)
{
    for (int i = 0; choices[i]; i++) {
        if (text_equal(choices[i], text)) {
            *out = i;
            return true;
        }
    }
    return false;
}

/* Parses a setting's text into a double, which holds every type of setting exactly. */
static bool parse_setting(const struct tmx_setting *setting, const char *text, double *out)
{
    struct error ignored;
    int64_t whole = 0;
    switch (setting->type) {
    case AS_COLOUR:
        return parse_colour(text, out);
    case AS_CHOICE:
        return parse_choice(setting->choices, text, out);
    case AS_FRACTION:
        return number_parse_real(text, out, &ignored);
    case AS_FLAG:
    case AS_PIXELS:
        break;
    }
    const int64_t most = setting->type == AS_FLAG ? 1 : LIMIT_CELL_PIXELS;
    const bool ok = number_parse_int(text, 0, most, &whole, &ignored);
    *out = (double)whole;
    return ok;
}

static struct value spell_setting(const struct tmx_setting *setting, double number)
{
    struct buffer text = {0};
    if (setting->type == AS_COLOUR) {
        colour_write((colour)number, &text);
    } else if (setting->type == AS_CHOICE) {
        buffer_add_text(&text, setting->choices[(size_t)number]);
    } else {
        number_add_real(&text, number);
    }
    return value_take_text(&text);
}

static double load_setting(const struct tmx_setting *setting, const void *owner)
{
    const void *member = (const char *)owner + setting->offset;
    switch (setting->type) {
    case AS_FLAG:
        return *(const bool *)member;
    case AS_FRACTION:
        return *(const double *)member;
    default:
        return *(const uint32_t *)member;
    }
}

static void store_setting(const struct tmx_setting *setting, void *owner, double number)
{
    void *member = (char *)owner + setting->offset;
    switch (setting->type) {
    case AS_FLAG:
        *(bool *)member = number != 0;
        break;
    case AS_FRACTION:
        *(double *)member = number;
        break;
    default:
        *(uint32_t *)member = (uint32_t)number;
    }
}

static struct value *edit_spellings(struct value *residue)
{
    return tmx_residue_edit_style(residue, ATTRIBUTE_SPELLINGS);
}

/* Returns the attribute's text among the spellings, or NULL. */
static const char *spelling_of(const struct value *residue, const char *name)
{
    const struct value *spelling = map_get(residue_get(residue, STYLE, ATTRIBUTE_SPELLINGS), name);
    if (value_is(spelling, VALUE_LIST) && spelling->count == 2) {
        spelling = &spelling->items[0];
    }
    return value_as_text(spelling, NULL);
}

static void remove_spelling(struct value *residue, const char *name)
{
    struct value *spellings = edit_spellings(residue);
    map_remove(spellings, name);
    if (spellings->count == 0) {
        map_remove(map_find(residue, STYLE), ATTRIBUTE_SPELLINGS);
    }
}

/* A text that wowed does not understand may mean something to others, so it counts as content. */
static void keep_as_content(const struct tmx_setting *setting, const char *text,
                            struct value *residue)
{
    residue_set(residue, CONTENT, setting->name, value_text(text));
    remove_spelling(residue, setting->name);
}

void tmx_settings_unpack(const struct tmx_setting *table, struct value *residue, void *owner)
{
    for (const struct tmx_setting *setting = table; setting->name; setting++) {
        const bool in_content = setting->home == IN_CONTENT;
        const char *text = in_content
                               ? value_as_text(residue_get(residue, CONTENT, setting->name), NULL)
                               : spelling_of(residue, setting->name);
        double number;
        if (!text || !parse_setting(setting, text, &number)) {
            if (text && !in_content && !text_equal(text, setting->fallback)) {
                keep_as_content(setting, text, residue);
            }
            continue;
        }
        store_setting(setting, owner, number);
        if (in_content) {
            const struct value spelling = map_take(map_find(residue, CONTENT), setting->name);
            map_set(edit_spellings(residue), setting->name, spelling);
        }
    }
}

/* Stores the setting's text in the residue, unless it is the default. Takes `text`. */
static void put_attribute(const struct tmx_setting *setting, const struct attribute_rule *rules,
                          struct value text, struct value *residue)
{
    remove_spelling(residue, setting->name);
    if (text_equal(text.bytes, setting->fallback)) {
        value_clear(&text);
    } else if (setting->home == IN_CONTENT) {
        tmx_residue_insert(residue, rules, setting->name, text);
    } else if (setting->home == IN_SPELLINGS) {
        map_set(edit_spellings(residue), setting->name, text);
    } else {
        struct value *pair = map_set(edit_spellings(residue), setting->name, value_list());
        list_add(pair, text);
        list_add(pair, value_text(setting->fallback));
    }
}

void tmx_settings_pack(const struct tmx_setting *table, const struct attribute_rule *rules,
                       const void *owner, struct value *residue)
{
    for (const struct tmx_setting *setting = table; setting->name; setting++) {
        if (setting->home != IN_CONTENT &&
            value_is(residue_get(residue, CONTENT, setting->name), VALUE_TEXT)) {
            put_attribute(setting, rules, map_take(map_find(residue, CONTENT), setting->name),
                          residue);
        }
        const char *text = spelling_of(residue, setting->name);
        const double number = load_setting(setting, owner);
        double spelt = 0;
        if (!text || !parse_setting(setting, text, &spelt)) {
            text = setting->fallback;
            parse_setting(setting, text, &spelt);
        }
        if (number != spelt) {
            put_attribute(setting, rules, spell_setting(setting, number), residue);
        } else if (setting->home == IN_CONTENT && !text_equal(text, setting->fallback)) {
            put_attribute(setting, rules, value_text(text), residue);
        }
    }
}
