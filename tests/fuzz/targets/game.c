/* A .game that reads makes a level, and the default of each of its fields can be shown. */
#include <stdlib.h>

#include "format/game/game_file.h"
#include "fuzz/fuzz.h"
#include "model/level.h"

static void show_defaults(const struct schema *schema)
{
    struct buffer text = {0};
    for (size_t i = 0; i < schema->count; i++) {
        field_format(&schema->fields[i], &schema->fields[i].fallback, &text);
    }
    buffer_clear(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct game *game = game_read((const char *)data, size, "/games", &error);
    if (!game) {
        if (error.line == 0 || error.column == 0) {
            abort();
        }
        return 0;
    }
    struct level *level = level_new_default(game);
    show_defaults(&game->schema);
    for (size_t i = 0; i < game->kind_count; i++) {
        show_defaults(&game->kinds[i]->schema);
        if (!level_layer_for(level, game->kinds[i])) {
            abort();
        }
    }
    level_free(level);
    return 0;
}
