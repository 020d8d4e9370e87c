#include "format/level/source_patcher.h"

void patcher_begin(struct source_patcher *patcher, size_t depth)
{
    buffer_truncate(&patcher->old.out.text, 0);
    buffer_truncate(&patcher->new->out.text, 0);
    patcher->old.out.depth = depth;
    patcher->new->out.depth = depth;
}

void patcher_insert(struct source_patcher *patcher, uint32_t before)
{
    const struct buffer *text = &patcher->new->out.text;
    data_patch_insert(patcher->patch, before, buffer_text(text), text->size);
}

bool patcher_writers_agree(const struct source_patcher *patcher)
{
    return text_equal(buffer_text(&patcher->old.out.text), buffer_text(&patcher->new->out.text));
}

uint32_t patcher_end_of_heading(const struct source_patcher *patcher)
{
    const struct data_entry *level = patcher->source.node;
    uint32_t line = level->line;
    for (const struct data_entry *child = data_first(level);
         child && !data_is_node(child, "Layer") && !reading_is_object(child);
         child = data_next(level, child)) {
        line = child->end_line;
    }
    return line + 1;
}
