#include "editor/menu.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/data/words.h"

void menu_clear(struct menu *menu)
{
    for (size_t i = 0; i < menu->count; i++) {
        free(menu->items[i].label);
        free(menu->items[i].detail);
        free(menu->items[i].command);
        free(menu->items[i].other_command);
        free(menu->items[i].more_command);
        free(menu->items[i].preview);
    }
    free(menu->items);
    free(menu->shown);
    free(menu->title);
    free(menu->opener);
    buffer_clear(&menu->filter.text);
    *menu = (struct menu){0};
}

struct menu_item *menu_add(struct menu *menu, const char *label, const char *detail)
{
    struct menu_item *item = ARRAY_PUSH(menu->items, menu->count);
    item->label = text_copy(label);
    item->detail = text_copy(detail);
    if (detail) {
        menu->label_width = MAX(menu->label_width, utf8_length(label, strlen(label)));
    }
    /* A label without a detail may run on under the details of the others. */
    const char *rest = detail ? detail : label;
    menu->detail_width = MAX(menu->detail_width, utf8_length(rest, strlen(rest)));
    return item;
}

void menu_add_heading(struct menu *menu, const char *label)
{
    menu_add(menu, label, NULL)->is_heading = true;
}

void menu_add_prompt(struct menu *menu, const char *label, const char *detail, const char *typed)
{
    menu_add(menu, label, detail)->command = menu_command("prompt", typed);
}

char *menu_command(const char *command, const char *word)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s ", command);
    word_write(word, &line);
    return buffer_take(&line);
}

static bool item_matches_words(const struct menu_item *item, const char *heading,
                               const struct texts *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (!text_contains_nocase(item->label, word) && !text_equal_nocase(heading, word) &&
            !(item->detail && text_contains_nocase(item->detail, word))) {
            return false;
        }
    }
    return true;
}

/* An exact match scores highest, then a prefix, then a substring. */
static int match_score(const struct menu_item *item, const char *typed)
{
    if (item->is_heading) {
        return 0;
    }
    return 1 + text_equal_nocase(item->label, typed) + text_starts_with(item->label, typed) +
           text_contains_nocase(item->label, typed);
}

static void split_filter(const char *text, struct texts *words)
{
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        const size_t length = strcspn(text, " ");
        *ARRAY_PUSH(words->items, words->count) = memory_copy(text, length);
        text += length;
    }
}

void menu_filter(struct menu *menu)
{
    const char *typed = buffer_text(&menu->filter.text);
    struct texts words = {0};
    const struct menu_item *heading = NULL;
    bool heading_shown = true;
    int best = 0;
    split_filter(typed, &words);
    menu->shown_count = 0;
    menu->chosen = 0;
    menu->top = 0;
    for (size_t i = 0; i < menu->count; i++) {
        const struct menu_item *item = &menu->items[i];
        if (item->is_heading) {
            heading = item;
            heading_shown = false;
        } else if (item_matches_words(item, heading ? heading->label : "", &words)) {
            if (!heading_shown) {
                *ARRAY_PUSH(menu->shown, menu->shown_count) = (size_t)(heading - menu->items);
                heading_shown = true;
            }
            if (match_score(item, typed) > best) {
                best = match_score(item, typed);
                menu->chosen = menu->shown_count;
            }
            *ARRAY_PUSH(menu->shown, menu->shown_count) = i;
        }
    }
    texts_clear(&words);
}

void menu_step(struct menu *menu, int32_t by)
{
    if (menu->shown_count == 0) {
        return;
    }
    const int64_t last = (int64_t)menu->shown_count - 1;
    size_t chosen = (size_t)CLAMP((int64_t)menu->chosen + by, 0, last);
    /* An item always follows a heading, and one precedes any heading but the first. */
    if (menu->items[menu->shown[chosen]].is_heading) {
        chosen = by < 0 && chosen > 0 ? chosen - 1 : chosen + 1;
    }
    menu->chosen = chosen;
}

void menu_choose_item(struct menu *menu, size_t item)
{
    for (size_t i = 0; i < menu->shown_count; i++) {
        if (menu->shown[i] == item && !menu->items[item].is_heading) {
            menu->chosen = i;
        }
    }
}

void menu_scroll_to_heading(struct menu *menu, const char *label)
{
    for (size_t i = 0; i < menu->shown_count; i++) {
        const struct menu_item *item = &menu->items[menu->shown[i]];
        if (item->is_heading && text_equal(item->label, label)) {
            menu->top = i;
            menu->chosen = i + 1;
        }
    }
}

void menu_scroll(struct menu *menu, size_t rows)
{
    const bool under_heading =
        menu->chosen > 0 && rows > 1 && menu->items[menu->shown[menu->chosen - 1]].is_heading;
    menu->top = MIN(menu->top, menu->chosen - under_heading);
    if (menu->chosen >= menu->top + rows) {
        menu->top = menu->chosen + 1 - MAX(rows, 1);
    }
}

const struct menu_item *menu_chosen(const struct menu *menu)
{
    return menu->shown_count > 0 ? &menu->items[menu->shown[menu->chosen]] : NULL;
}
