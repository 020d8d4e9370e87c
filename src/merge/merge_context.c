#include "merge/merge_context.h"

#include "base/memory.h"
#include "diff/describe.h"
#include "model/digest.h"

struct conflict_site conflict_site_of(const char *topic, uint64_t number)
{
    return (struct conflict_site){.id = digest_number(digest_text(0, topic), number)};
}

enum side conflict_choice(const struct merge_context *merge, struct conflict_site site)
{
    return choices_get(&merge->options->choices, site.id);
}

bool conflict_is_listed(const struct merge_context *merge)
{
    return merge->options->lists_all || merge->out->listed < MOST_CONFLICTS_LISTED;
}

enum side conflict_add(struct merge_context *merge, struct conflict_site site, struct buffer *place,
                       struct buffer sides[SIDE_COUNT])
{
    struct merge *out = merge->out;
    out->conflict_count++;
    if (conflict_is_listed(merge)) {
        *ARRAY_PUSH(out->conflicts, out->listed) = (struct conflict){
            site, buffer_take(place), {buffer_take(&sides[OURS]), buffer_take(&sides[THEIRS])}};
    }
    buffer_clear(place);
    buffer_clear(&sides[OURS]);
    buffer_clear(&sides[THEIRS]);
    return conflict_choice(merge, site);
}

enum side conflict_add_removal(struct merge_context *merge, struct conflict_site site,
                               struct buffer *place, enum side remover, const char *other_change)
{
    struct buffer sides[SIDE_COUNT] = {0};
    buffer_add_text(&sides[OURS], remover == OURS ? "removed" : other_change);
    buffer_add_text(&sides[THEIRS], remover == THEIRS ? "removed" : other_change);
    return conflict_add(merge, site, place, sides);
}

struct buffer conflict_label(const char *noun, const char *name)
{
    struct buffer place = {0};
    buffer_printf(&place, "%s ", noun);
    describe_word(name, &place);
    return place;
}
