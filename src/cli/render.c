/* wowed render: a picture of a level, as a PNG. */
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/subcommand.h"
#include "editor/settings.h"
#include "format/dependencies.h"
#include "format/registry.h"
#include "play/solve.h"
#include "render/picture.h"
#include "render/route.h"
#include "syntax/png/png.h"

enum { WRITE_BYTES = 64 * 1024 };

/* Below this size a palette saves nothing that matters, and more programs can edit full colour. */
#define FEWEST_PALETTE_PIXELS (4 * MEBI)

/* The options that can be judged without the level. */
struct request {
    double scale;
    struct area region; /* empty for the whole level */
    colour background;
    double solve_seconds;
};

struct stream {
    struct png_encoder *encoder;
    struct buffer pending;
    struct file_draft draft;
};

struct colour_count {
    struct image_palette *palette;
    uint8_t *indices; /* room for one row */
    size_t width;
};

static bool read_scale(const char *text, double *out, struct error *error)
{
    char *top = memory_copy(text, strcspn(text, "/"));
    const char *slash = strchr(text, '/');
    double bottom = 1;
    const bool ok = number_parse_real(top, out, error) &&
                    (!slash || number_parse_real(slash + 1, &bottom, error)) && bottom > 0;
    free(top);
    *out = ok ? *out / bottom : 0;
    return (*out >= 1e-9 && *out <= IMAGE_LONGEST_SIDE) ||
           error_set(error, "--scale: expected a number above 0, as 2, 0.5 or 1/16, not '%s'",
                     text);
}

static bool read_region(const char *text, struct area *out, struct error *error)
{
    int32_t parts[4];
    const char *at = text;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(parts); i++) {
        const size_t gap = strspn(at, ", ");
        int64_t number = 0;
        at += gap;
        ok = (i == 0 || gap > 0) && number_scan_int(&at, &number) && number >= -LIMIT_COORDINATE &&
             number <= LIMIT_COORDINATE;
        parts[i] = (int32_t)number;
    }
    if (!ok || *at) {
        return error_set(error, "--region: expected two corners in cells, as 0,0,39,24, not '%s'",
                         text);
    }
    *out = area_between((struct cell){parts[0], parts[1]}, (struct cell){parts[2], parts[3]});
    return true;
}

static bool read_request(const struct arguments *arguments, struct request *out,
                         struct error *error)
{
    const char *scale = arguments_get(arguments, "--scale");
    const char *region = arguments_get(arguments, "--region");
    const char *background = arguments_get(arguments, "--background");
    const char *folder = arguments_get(arguments, "--tileset");
    *out = (struct request){.scale = 1, .region = AREA_EMPTY};
    if (background && !colour_parse(background, &out->background)) {
        return error_set(error, "--background: expected a colour such as #203040, not '%s'",
                         background);
    }
    if (folder && !file_is_folder(folder)) {
        return error_set(error, "--tileset: expected the folder that holds the images, not '%s'",
                         folder);
    }
    if (arguments_get(arguments, "--solve") && arguments_get(arguments, "--route")) {
        return error_set(error, "expected only one of --solve and --route");
    }
    return console_read_solve_time(arguments, &out->solve_seconds, error) &&
           (!scale || read_scale(scale, &out->scale, error)) &&
           (!region || read_region(region, &out->region, error));
}

static bool show_named(const struct level *level, const char *name, bool *shown,
                       struct error *error)
{
    const struct layer *found = level_require_layer(level, name, error);
    for (size_t i = 0; found && i < level->layer_count; i++) {
        shown[i] |= text_equal(level->layers[i]->name, found->name);
    }
    return found || error_within(error, "--layers");
}

/* Commas separate the names, unless a layer has the whole list for its name. */
static bool show_listed(const struct level *level, const char *list, bool *shown,
                        struct error *error)
{
    for (;;) {
        const size_t size = level_layer_named(level, list) ? strlen(list) : strcspn(list, ",");
        char *name = memory_copy(list, size);
        const bool ok = show_named(level, name, shown, error);
        free(name);
        if (!ok || list[size] == '\0') {
            return ok;
        }
        list += size + strspn(list + size, ", ");
    }
}

static bool choose_layers(const struct arguments *arguments, const struct level *level, bool *shown,
                          struct error *error)
{
    struct texts lists = {0};
    arguments_get_all(arguments, "--layers", &lists);
    for (size_t i = 0; i < level->layer_count; i++) {
        shown[i] = lists.count == 0 && !level->layers[i]->hidden;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < lists.count; i++) {
        ok = show_listed(level, lists.items[i], shown, error);
    }
    texts_clear(&lists);
    return ok;
}

static bool choose_box(const struct level *level, struct area region, struct picture_plan *plan,
                       struct error *error)
{
    plan->box =
        area_is_empty(region) ? picture_extent(level, plan->shown) : picture_region(level, region);
    return plan->box.right > plan->box.left || error_set(error, "there is nothing to draw");
}

static bool take_row(void *context, const colour *row, struct error *error)
{
    struct stream *stream = context;
    bool ok = png_encoder_add_row(stream->encoder, row, error);
    if (ok && stream->pending.size >= WRITE_BYTES) {
        ok = file_draft_write(&stream->draft, stream->pending.bytes, stream->pending.size, error);
        buffer_truncate(&stream->pending, 0);
    }
    return ok;
}

static bool count_colours(void *context, const colour *row, struct error *error)
{
    const struct colour_count *count = context;
    return image_palette_index(count->palette, row, count->width, count->indices) ||
           error_set(error, "too many colours");
}

/*
 * The picture's colours, which the caller frees, or NULL if it has too many. A palette leaves a
 * quarter of the bytes to compress, which saves more time than drawing the picture twice takes.
 */
static struct image_palette *find_palette(const struct level *level, struct art *art,
                                          const struct picture_plan *plan, size_t width)
{
    struct colour_count count = {memory_new(1, sizeof *count.palette), memory_new(width, 1), width};
    struct error ignored;
    const bool fits = picture_draw(level, art, plan, count_colours, &count, &ignored);
    free(count.indices);
    if (!fits) {
        free(count.palette);
        return NULL;
    }
    return count.palette;
}

static bool write_picture(const struct level *level, struct art *art,
                          const struct picture_plan *plan, const char *path, struct error *error)
{
    struct stream stream = {0};
    int32_t width;
    int32_t height;
    if (!picture_measure(plan, &width, &height, error)) {
        const struct error cause = *error;
        return error_set(error, "%s; use --region or a smaller --scale", cause.message);
    }
    if (!file_draft_begin(&stream.draft, path, error)) {
        return false;
    }
    const enum image_depth depth =
        plan->background == COLOUR_NONE ? IMAGE_TRANSLUCENT : IMAGE_OPAQUE;
    stream.encoder = png_encoder_new(width, height, depth, &stream.pending);
    const bool is_large = (size_t)width * (size_t)height >= FEWEST_PALETTE_PIXELS;
    struct image_palette *palette = is_large ? find_palette(level, art, plan, (size_t)width) : NULL;
    png_encoder_use_palette(stream.encoder, palette);
    const bool ok =
        picture_draw(level, art, plan, take_row, &stream, error) &&
        file_draft_write(&stream.draft, stream.pending.bytes, stream.pending.size, error) &&
        file_draft_commit(&stream.draft, error);
    file_draft_abandon(&stream.draft);
    png_encoder_free(stream.encoder);
    free(palette);
    buffer_clear(&stream.pending);
    return ok;
}

/* Plays the inputs of --route, or else searches. A search that fails is drawn as far as it got. */
static bool follow_route(const char *inputs_path, double seconds, const struct level *level,
                         const struct world *world, struct solution *run, struct report *report,
                         struct error *error)
{
    if (inputs_path) {
        const bool ok = inputs_load(inputs_path, &run->inputs, error);
        run->last = replay_trail(world, world->spawn, &run->inputs, &run->trail);
        return ok;
    }
    *run = solve(world, &(struct solve_options){.start = world->spawn, .seconds = seconds});
    if (!run->found) {
        struct buffer text = {0};
        solution_describe(run, level, &text);
        report_add(report, NOTE_WARNING, "%s", buffer_text(&text));
        buffer_clear(&text);
    }
    return true;
}

/*
 * Builds the lines that draw the route of --route or --solve, which the caller frees. Without
 * either flag, `lines` is left alone.
 */
static bool choose_route(const struct arguments *arguments, const struct request *request,
                         const struct level *level, struct picture_line **lines, size_t *count,
                         struct report *report, struct error *error)
{
    const char *inputs_path = arguments_get(arguments, "--route");
    if (!inputs_path && !arguments_get(arguments, "--solve")) {
        return true;
    }
    struct solution run = {0};
    struct world *world = world_new_with_spawn(level, error);
    const bool ok = world && follow_route(inputs_path, request->solve_seconds, level, world, &run,
                                          report, error);
    if (ok) {
        *lines = route_lines(&run.trail, run.last.outcome == OUTCOME_WON, count);
    }
    solution_clear(&run);
    world_free(world);
    return ok;
}

static bool render(const struct arguments *arguments, const struct request *request,
                   const struct level *level, struct error *error)
{
    const char *path = arguments->operands.items[0];
    const char *name = console_input_name(path);
    bool *shown = memory_new(level->layer_count, sizeof *shown);
    struct picture_plan plan = {
        .scale = request->scale,
        .shown = shown,
        .background = request->background ? request->background : level->game->backdrop,
    };
    struct report report = {0};
    const char *given = arguments_get(arguments, "--tileset");
    char *folder = given ? text_copy(given) : settings_tileset_folder();
    struct art *art = art_new(level, folder, &report);
    struct picture_line *route = NULL;
    bool ok = dependencies_check_output(level, folder, arguments->operands.items[1], error) &&
              choose_layers(arguments, level, shown, error) &&
              choose_box(level, request->region, &plan, error) &&
              choose_route(arguments, request, level, &route, &plan.line_count, &report, error);
    plan.lines = route;
    if (ok && area_is_empty(request->region) && !level_has_edges(level)) {
        plan.box = route_raise_top(plan.box, route, plan.line_count);
    }
    ok = ok && write_picture(level, art, &plan, arguments->operands.items[1], error);
    console_report(name, &report);
    art_free(art);
    free(folder);
    free(route);
    free(shown);
    return ok || error_in_file(error, name);
}

/* A mistyped OUT must not replace a level with a picture. */
static bool check_target(const char *in, const char *out, struct error *error)
{
    const struct format *format = format_for_name(out, NULL);
    if (file_same(in, out)) {
        return error_set(error, "the picture would replace the level itself, '%s'", out);
    }
    return (format ? format->is_image : *path_extension(out) == '\0') ||
           error_set(error, "expected a name that ends in .png, not '%s'", out);
}

static int run_render(const struct arguments *arguments)
{
    const char *path = arguments->operands.items[0];
    struct request request;
    struct error error;
    if (!read_request(arguments, &request, &error) ||
        !check_target(path, arguments->operands.items[1], &error)) {
        return console_fail_usage(&error);
    }
    const struct format_options options = {.game = arguments_get(arguments, "--game")};
    struct level *level = console_load(path, &options, NULL);
    if (!level) {
        return STATUS_FAILED;
    }
    const bool ok = render(arguments, &request, level, &error);
    level_free(level);
    return ok ? STATUS_DONE : console_fail(&error);
}

static const struct flag flags[] = {
    {"--scale", "N", "the picture's pixels to one of the level's: 2, 0.5, 1/16"},
    {"--region", "X1,Y1,X2,Y2", "only these cells"},
    {"--layers", "NAME,...", "only these layers, even hidden ones"},
    {"--background", "COLOUR", "as #203040; else the game's, or transparent"},
    {"--tileset", "FOLDER", "where the game's images are"},
    {"--route", "INPUTS", "draw the run that this file of inputs makes"},
    {"--solve", NULL, "search for a route to the goal, and draw it"},
    SECONDS_FLAG,
    GAME_FLAG,
    {0},
};

const struct subcommand subcommand_render = {
    .name = "render",
    .operands = "FILE OUT.png",
    .fewest = 2,
    .most = 2,
    .summary = "Draw a level as a PNG picture",
    .example = "wowed render caves.wowlv caves.png --scale 0.5",
    .flags = flags,
    .run = run_render,
};
