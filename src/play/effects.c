#include "play/effects.h"

#include <math.h>

static const struct value *field_value(const struct field_sources *sources, const char *name)
{
    const struct member *inherited = inherited_field(sources, name);
    return inherited ? &inherited->value
                     : schema_value(sources->schema, sources->maps[ORIGIN_OWN], name);
}

double amount_of(const struct amount *amount, const struct field_sources *sources)
{
    const struct value *value = amount->field ? field_value(sources, amount->field) : NULL;
    const double number = value_as_real(value, amount->number);
    return isfinite(number) ? number : amount->number;
}

double nonzero_amount_of(const struct amount *amount, const struct field_sources *sources)
{
    const double number = amount_of(amount, sources);
    return number != 0 ? number : amount->number;
}

const struct kind_effect *kind_effects(const struct kind *kind, size_t *count)
{
    static const struct kind_effect by_role[] = {
        [ROLE_NONE] = {EFFECT_NONE},      [ROLE_SPAWN] = {EFFECT_NONE},
        [ROLE_GOAL] = {EFFECT_WIN},       [ROLE_HAZARD] = {EFFECT_KILL},
        [ROLE_PICKUP] = {EFFECT_COLLECT}, [ROLE_ENEMY] = {EFFECT_KILL},
    };
    *count = MAX(kind->effect_count, 1);
    return kind->effect_count > 0 ? kind->effects : &by_role[kind->role];
}

const struct kind_effect *effect_of(const struct kind *kind, const struct field_sources *sources)
{
    size_t count;
    const struct kind_effect *effects = kind_effects(kind, &count);
    for (const struct kind_effect *effect = effects; effect < effects + count; effect++) {
        const struct value *value = effect->field ? field_value(sources, effect->field) : NULL;
        if (!effect->field || (value && value_equal(value, &effect->value))) {
            return effect;
        }
    }
    return NULL;
}

bool kind_patrols(const struct kind *kind)
{
    for (size_t i = 0; i < kind->effect_count; i++) {
        if (kind->effects[i].patrol.speed.number > 0) {
            return true;
        }
    }
    return false;
}

int32_t level_starting_dashes(const struct level *level)
{
    const struct field_sources sources = level_field_sources(level);
    const double dashes = nonzero_amount_of(&level->game->movement->dash.count, &sources);
    return (int32_t)CLAMP(dashes, -MOST_DASHES, MOST_DASHES);
}
