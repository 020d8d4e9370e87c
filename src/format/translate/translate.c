#include "format/translate/translate.h"

bool translate_for_output(const struct level *level, const struct format *format,
                          struct output *output, struct level **translated, struct error *error)
{
    (void)output;
    *translated = NULL;
    return !format->game || text_equal(format->game, level->game->name) ||
           error_set(error, "the format %s holds only levels of %s", format->name, format->game);
}
