#include "format/wow/layout.h"

#include <string.h>

#include "base/literal.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/residue.h"

enum { STRING_NAME_SIGN = '&', LITERAL_SIGN = '=', UNKNOWN_SIGN = '*' };

static uint64_t bit_of(const struct wow_keys *keys, const struct wow_key *key)
{
    return UINT64_C(1) << (key - keys->items);
}

void wow_layout_clear(struct wow_layout *layout)
{
    free(layout->order);
    value_clear(&layout->unknown);
    table_clear(&layout->index);
}

bool wow_layout_has(const struct wow_layout *layout, const struct wow_key *key)
{
    return (layout->seen & bit_of(layout->keys, key)) != 0;
}

static void start_word(struct buffer *words)
{
    if (words->size > 0) {
        buffer_add_char(words, ' ');
    }
}

void wow_layout_add(struct wow_layout *layout, struct wow_entry entry)
{
    const uint64_t bit = bit_of(layout->keys, entry.key);
    /* A repeated key's last value is the one that is kept, so it must not be written narrower. */
    layout->marked |= entry.marked ? bit : 0;
    if (layout->seen & bit) {
        return;
    }
    layout->out_of_order |= layout->seen > bit || layout->unknown.count > 0;
    layout->string_names |= entry.string_name ? bit : 0;
    layout->seen |= bit;
    *ARRAY_PUSH(layout->order, layout->count) = entry.key;
}

static void add_name(const struct value *key, struct buffer *name)
{
    if (key->type == VALUE_TEXT && !key->tag && strlen(key->bytes) == key->count &&
        key->bytes[0] != LITERAL_SIGN) {
        buffer_add_text(name, key->bytes);
    } else {
        buffer_add_char(name, LITERAL_SIGN);
        literal_write(key, NULL, name);
    }
}

bool wow_key_from_name(const char *name, struct value *key, struct error *error)
{
    if (name[0] == LITERAL_SIGN) {
        return literal_read(name + 1, NULL, key, error);
    }
    *key = value_text(name);
    return true;
}

/*
 * Returns the value of the unknown key `name`, adding the key if it is new. Names that hash alike
 * take the next hash.
 */
static struct value *value_of_unknown_key(struct wow_layout *layout, const struct buffer *name)
{
    for (uint64_t hash = hash_bytes(0, buffer_text(name), name->size);; hash++) {
        const uint32_t number = table_get(&layout->index, hash);
        if (number == 0) {
            table_set(&layout->index, hash, (uint32_t)layout->unknown.count + 1);
            *ARRAY_PUSH(layout->order, layout->count) = NULL;
            return map_add(&layout->unknown, buffer_text(name), (struct value){0});
        }
        struct member *member = &layout->unknown.members[number - 1];
        if (text_equal(member->key, buffer_text(name))) {
            return &member->value;
        }
    }
}

void wow_layout_add_unknown(struct wow_layout *layout, const struct value *key, struct value value)
{
    struct buffer name = {0};
    add_name(key, &name);
    struct value *place = value_of_unknown_key(layout, &name);
    value_clear(place);
    *place = value;
    buffer_clear(&name);
}

static void write_word(const struct wow_layout *layout, const struct wow_key *key,
                       struct buffer *words)
{
    start_word(words);
    if (!key) {
        buffer_add_char(words, UNKNOWN_SIGN);
        return;
    }
    if (layout->string_names & bit_of(layout->keys, key)) {
        buffer_add_char(words, STRING_NAME_SIGN);
    }
    buffer_add_text(words, key->name);
    if (layout->marked & bit_of(layout->keys, key)) {
        buffer_add_text(words, key->role == WOW_LIST ? ":typed" : ":f64");
    }
}

static void store_absent_keys(const struct wow_layout *layout, struct value *residue)
{
    struct buffer absent = {0};
    for (size_t i = 0; i < layout->keys->count; i++) {
        const struct wow_key *key = &layout->keys->items[i];
        if (key->presence != WOW_OPTIONAL && !wow_layout_has(layout, key)) {
            start_word(&absent);
            buffer_add_text(&absent, key->name);
        }
    }
    if (absent.size > 0) {
        residue_set(residue, WOW_STYLE, "absent", value_text(absent.bytes));
    }
    buffer_clear(&absent);
}

void wow_layout_store(struct wow_layout *layout, const struct variant_head *head,
                      struct value *residue)
{
    if (layout->out_of_order || layout->string_names || layout->marked) {
        struct buffer words = {0};
        for (size_t i = 0; i < layout->count; i++) {
            write_word(layout, layout->order[i], &words);
        }
        residue_set(residue, WOW_STYLE, "order", value_take_text(&words));
    } else {
        store_absent_keys(layout, residue);
    }
    if (head->first_type.type == VALUE_INT) {
        residue_set(residue, WOW_STYLE, "key_type", value_copy(&head->first_type));
    }
    if (head->second_type.type == VALUE_INT) {
        residue_set(residue, WOW_STYLE, "value_type", value_copy(&head->second_type));
    }
}

struct wow_walk wow_walk_begin(const struct wow_keys *keys, const struct value *residue)
{
    const char *order = value_as_text(residue_get(residue, WOW_STYLE, "order"), NULL);
    const char *absent = value_as_text(residue_get(residue, WOW_STYLE, "absent"), "");
    return (struct wow_walk){
        .keys = keys,
        .order = order ? order : "",
        .absent = order ? NULL : absent,
    };
}

/* Steps over one word of the order. False if it names nothing that is still to come. */
static bool read_word(struct wow_walk *walk, struct wow_entry *entry)
{
    const char *word = walk->order;
    const size_t length = strcspn(word, " ");
    walk->order += length + strspn(word + length, " ");
    if (length == 1 && *word == UNKNOWN_SIGN) {
        *entry = (struct wow_entry){0};
        return true;
    }
    const bool string_name = *word == STRING_NAME_SIGN;
    const char *name = word + string_name;
    const size_t name_length = strcspn(name, " :");
    *entry = (struct wow_entry){
        .key = wow_key_named(walk->keys, name, name_length),
        .string_name = string_name,
        .marked = name[name_length] == ':',
    };
    if (!entry->key || (walk->seen & bit_of(walk->keys, entry->key))) {
        return false;
    }
    walk->seen |= bit_of(walk->keys, entry->key);
    return true;
}

bool wow_walk_next(struct wow_walk *walk, struct wow_entry *entry)
{
    while (*walk->order) {
        if (read_word(walk, entry)) {
            return true;
        }
    }
    while (walk->next < walk->keys->count) {
        const struct wow_key *key = &walk->keys->items[walk->next++];
        if (!(walk->seen & bit_of(walk->keys, key))) {
            const bool absent = !walk->absent || text_lists(walk->absent, key->name);
            *entry = (struct wow_entry){.key = key, .absent = absent};
            return true;
        }
    }
    return false;
}
