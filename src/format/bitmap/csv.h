/* Private to the CSV format: its reader, and how a file was spelt. */
#ifndef WOWED_FORMAT_BITMAP_CSV_H
#define WOWED_FORMAT_BITMAP_CSV_H

#include <stdbool.h>

#include "base/encoding.h"
#include "format/format.h"

#define CSV_SEPARATORS ",;\t"

/* Excel takes a first line of this and one character as naming the separator. */
#define CSV_SEPARATOR_LINE "sep="

struct csv_style {
    enum encoding encoding;
    char separator;
    const char *line_end; /* a string constant */
    bool names_separator;
    bool quotes;
    bool leaves_empty_blank;
    bool ends_rows_with_separator;
    bool ends_last_line;
};

/* Only what differs from wowed's own spelling is stored. What is damaged loads as that spelling. */
void csv_style_store(const struct csv_style *style, struct value *residue);
struct csv_style csv_style_load(const struct value *residue);

struct level *csv_read(struct input *input, struct error *error);

#endif
