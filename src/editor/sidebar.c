#include "editor/sidebar.h"

#include <string.h>

#include "base/memory.h"

static void row_clear(struct sidebar_row *row)
{
    free(row->label);
    free(row->value);
    free(row->help);
    free(row->command);
    free(row->gesture);
    free(row->less);
    free(row->more);
    free(row->typing.command);
    free(row->typing.old);
}

void sidebar_remove(struct sidebar *sidebar, size_t first, size_t end)
{
    end = MIN(end, sidebar->count);
    if (first >= end) {
        return;
    }
    for (size_t i = first; i < end; i++) {
        row_clear(&sidebar->rows[i]);
    }
    memmove(&sidebar->rows[first], &sidebar->rows[end],
            (sidebar->count - end) * sizeof *sidebar->rows);
    sidebar->count -= end - first;
}

void sidebar_clear(struct sidebar *sidebar)
{
    sidebar_remove(sidebar, 0, sidebar->count);
    free(sidebar->rows);
    *sidebar = (struct sidebar){0};
}

struct sidebar_row *sidebar_add(struct sidebar *sidebar, enum row_type type, const char *label,
                                const char *value)
{
    struct sidebar_row *row = ARRAY_PUSH(sidebar->rows, sidebar->count);
    *row = (struct sidebar_row){.type = type, .label = text_copy(label), .value = text_copy(value)};
    return row;
}

void sidebar_write_command(const struct sidebar *sidebar, size_t row, struct buffer *out)
{
    if (row < sidebar->count && sidebar->rows[row].command) {
        buffer_add_text(out, sidebar->rows[row].command);
    }
}
