#include "mode/route.h"

#include "view/frame.h"
#include "view/motion.h"

#define FOUND COLOUR(0x5fff87)
#define NOT_FOUND COLOUR(0xffaf5f)

/* A search waits for a pause in the edits, since it begins by copying the level. */
enum { DELAY_AFTER_EDIT = 400 * MILLISECOND };

struct route {
    double seconds;
    bool announces;  /* the first result is a message; later ones only change the status line */
    uint64_t serial; /* identifies the state of the level that the job or solution is for */
    struct job job;
    bool has_solution;
    struct solution solution;
};

static const struct mode route_overlay;

static struct route *route_of(const struct editor *editor)
{
    return mode_state(editor, &route_overlay);
}

static void announce(struct editor *editor, const struct solution *solution)
{
    struct buffer text = {0};
    struct buffer key = {0};
    solution_describe(solution, editor->document->level, &text);
    if (solution->inputs.count > 0 && mode_write_key(editor, "solve", &key)) {
        buffer_printf(&text, "; %s plays it", buffer_text(&key));
    }
    editor_say(editor, solution->found ? NOTE_INFO : NOTE_WARNING, "%s", buffer_text(&text));
    buffer_clear(&key);
    buffer_clear(&text);
}

static void search(struct job *job, void *context)
{
    struct editor *editor = context;
    struct route *route = route_of(editor);
    struct error ignored; /* an edit has removed the spawn, which the check reports */
    struct world *world = world_new_with_spawn(editor->document->level, &ignored);
    if (!world) {
        return;
    }
    const struct solve_options options = {world->spawn, route->seconds,
                                          .interrupted = job_interrupted, .context = job};
    route->solution = solve(world, &options);
    route->has_solution = !job->cancelled;
    if (route->has_solution && route->announces) {
        announce(editor, &route->solution);
    }
    route->announces = false;
    world_free(world);
}

static void forget_solution(struct editor *editor)
{
    struct route *route = route_of(editor);
    job_cancel(&route->job);
    solution_clear(&route->solution);
    route->has_solution = false;
}

static void start_search(struct editor *editor, int64_t delay)
{
    struct route *route = route_of(editor);
    forget_solution(editor);
    route->serial = history_serial(editor->document->history);
    job_start(&route->job, &editor->scheduler, delay, search, editor);
}

static struct job *update(struct editor *editor)
{
    if (route_of(editor)->serial != history_serial(editor->document->history)) {
        start_search(editor, DELAY_AFTER_EDIT);
    }
    return &route_of(editor)->job;
}

bool route_show(struct editor *editor, double seconds, struct error *error)
{
    struct world *trial = world_new_with_spawn(editor->document->level, error);
    if (!trial) {
        return false;
    }
    world_free(trial);
    struct route *route = mode_enter(editor, &route_overlay);
    route->seconds = seconds;
    route->announces = editor->on_screen;
    start_search(editor, 0);
    return true;
}

const struct solution *route_solution(const struct editor *editor)
{
    if (!mode_is_active(editor, &route_overlay)) {
        return NULL;
    }
    const struct route *route = route_of(editor);
    const bool is_current = route->serial == history_serial(editor->document->history);
    return route->has_solution && is_current ? &route->solution : NULL;
}

const struct solution *route_await(struct editor *editor)
{
    if (mode_is_active(editor, &route_overlay)) {
        job_finish(update(editor));
    }
    return route_solution(editor);
}

static void hide(struct editor *editor)
{
    mode_leave(editor, &route_overlay);
}

static void draw(const struct frame *frame)
{
    const struct solution *solution = route_solution(frame->editor);
    const struct viewport viewport = frame_viewport(frame);
    if (!solution || solution->trail.count == 0) {
        return;
    }
    const struct trail *trail = &solution->trail;
    motion_draw_trail(frame->canvas, &viewport, trail, BULLET, solution->found ? FOUND : NOT_FOUND);
    if (!solution->found) {
        motion_draw_label(frame->canvas, &viewport, trail->points[trail->count - 1], "??",
                          NOT_FOUND);
    }
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct route *route = route_of(editor);
    const struct solution *solution = route_solution(editor);
    if (solution && solution->found) {
        buffer_printf(out, "%sroute %.1f s", solution->precise ? "hard " : "",
                      (double)solution->inputs.count / FRAMES_PER_SECOND);
    } else if (job_is_active(&route->job) ||
               route->serial != history_serial(editor->document->history)) {
        buffer_add_text(out, "searching for a route");
    } else {
        buffer_add_text(out, "no route found");
    }
}

static const struct mode route_overlay = {
    .type = MODE_OVERLAY,
    .state_size = sizeof(struct route),
    .leave = forget_solution,
    .cancel = hide,
    .update = update,
    .draw = draw,
    .describe = describe,
};
