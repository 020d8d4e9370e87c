/* How a CSV file was spelt, to and from a level's residue. */
#include <string.h>

#include "base/memory.h"
#include "format/bitmap/csv.h"
#include "model/residue.h"

#define CSV_STYLE "csv.style"

static const char *const encoding_names[] = {
    [ENCODING_UTF8] = "utf-8",
    [ENCODING_UTF8_MARKED] = "utf-8-bom",
    [ENCODING_UTF16_LE] = "utf-16le",
    [ENCODING_UTF16_BE] = "utf-16be",
};

static void store_text(struct value *residue, const char *key, const char *text, const char *usual)
{
    if (!text_equal(text, usual)) {
        residue_set(residue, CSV_STYLE, key, value_text(text));
    }
}

static void store_switch(struct value *residue, const char *key, bool is_on)
{
    if (is_on) {
        residue_set(residue, CSV_STYLE, key, value_bool(true));
    }
}

void csv_style_store(const struct csv_style *style, struct value *residue)
{
    const char separator[] = {style->separator, '\0'};
    store_text(residue, "encoding", encoding_names[style->encoding], encoding_names[ENCODING_UTF8]);
    store_text(residue, "separator", separator, ",");
    store_text(residue, "line_end", style->line_end, "\n");
    store_switch(residue, "sep_line", style->names_separator);
    store_switch(residue, "quotes", style->quotes);
    store_switch(residue, "blanks", style->leaves_empty_blank);
    store_switch(residue, "trailing_separator", style->ends_rows_with_separator);
    store_switch(residue, "no_final_line_end", !style->ends_last_line);
}

/* The position of the stored text among `choices`, or 0. */
static size_t load_choice(const struct value *residue, const char *key, const char *const *choices,
                          size_t count)
{
    const char *text = value_as_text(residue_get(residue, CSV_STYLE, key), "");
    for (size_t i = 0; i < count; i++) {
        if (text_equal(choices[i], text)) {
            return i;
        }
    }
    return 0;
}

static bool load_switch(const struct value *residue, const char *key)
{
    return value_as_bool(residue_get(residue, CSV_STYLE, key), false);
}

struct csv_style csv_style_load(const struct value *residue)
{
    static const char *const separators[] = {",", ";", "\t"};
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    return (struct csv_style){
        .encoding = (enum encoding)load_choice(residue, "encoding", encoding_names,
                                               COUNT_OF(encoding_names)),
        .separator =
            *separators[load_choice(residue, "separator", separators, COUNT_OF(separators))],
        .line_end = line_ends[load_choice(residue, "line_end", line_ends, COUNT_OF(line_ends))],
        .names_separator = load_switch(residue, "sep_line"),
        .quotes = load_switch(residue, "quotes"),
        .leaves_empty_blank = load_switch(residue, "blanks"),
        .ends_rows_with_separator = load_switch(residue, "trailing_separator"),
        .ends_last_line = !load_switch(residue, "no_final_line_end"),
    };
}
