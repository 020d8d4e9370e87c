#include "mode/reach_overlay.h"

#include "view/frame.h"
#include "view/motion.h"
#include "view/overlay.h"

#define CAMERA_FRAME COLOUR(0x8a8e9c)

/* All that a result depends on. */
struct subject {
    uint64_t serial;
    uint32_t grid;
    struct cell cursor;
    bool has_target;
    struct cell target;
};

struct reach_overlay {
    bool has_chosen_target;
    struct cell chosen_target;
    struct subject subject; /* what the job, or its finished result, is about */
    struct job job;
    struct reach reach; /* the last complete result */
};

static const struct mode reach_mode;

static struct reach_overlay *overlay_of(const struct editor *editor)
{
    return mode_state(editor, &reach_mode);
}

static void aim_at_nearest_mark(const struct document *document, struct subject *subject)
{
    double nearest = (double)INFINITY;
    for (size_t i = 0; i < document->marks.count; i++) {
        const struct cell cell = document_mark_cell(document, &document->marks.members[i].value);
        const double distance = hypot(cell.x - subject->cursor.x, cell.y - subject->cursor.y);
        if (distance < nearest && distance > 0) {
            nearest = distance;
            subject->has_target = true;
            subject->target = cell;
        }
    }
}

static struct subject current_subject(const struct editor *editor)
{
    const struct reach_overlay *overlay = overlay_of(editor);
    const struct document *document = editor->document;
    struct subject subject = {history_serial(document->history), document_grid(document)->id,
                              document->cursor, overlay->has_chosen_target, overlay->chosen_target};
    if (!subject.has_target) {
        aim_at_nearest_mark(document, &subject);
    }
    return subject;
}

static bool subject_equal(struct subject a, struct subject b)
{
    return a.serial == b.serial && a.grid == b.grid && cell_equal(a.cursor, b.cursor) &&
           a.has_target == b.has_target && cell_equal(a.target, b.target);
}

/* It copies what it needs of the level before its first pause, so edits need not cancel it. */
static void find_reach(struct job *job, void *context)
{
    const struct editor *editor = context;
    struct reach_overlay *overlay = overlay_of(editor);
    const struct subject subject = overlay->subject;
    const struct reach_query query = {
        .level = editor->document->level,
        .grid = document_grid(editor->document),
        .from = subject.cursor,
        .has_target = subject.has_target,
        .target = subject.target,
        .interrupted = job_interrupted,
        .context = job,
    };
    struct reach found = {0};
    struct error ignored; /* it was reported when the overlay was shown */
    reach_find(&query, &found, &ignored);
    if (job->cancelled) {
        reach_clear(&found);
    } else {
        reach_clear(&overlay->reach);
        overlay->reach = found;
    }
}

static struct job *update(struct editor *editor)
{
    struct reach_overlay *overlay = overlay_of(editor);
    const struct subject subject = current_subject(editor);
    if (!subject_equal(subject, overlay->subject)) {
        job_start(&overlay->job, &editor->scheduler, 0, find_reach, editor);
        overlay->subject = subject;
    }
    return &overlay->job;
}

bool reach_overlay_show(struct editor *editor, const struct cell *target, struct error *error)
{
    const struct box nothing = {0};
    struct world *trial = world_new(editor->document->level, &nothing, error);
    if (!trial) {
        return false;
    }
    world_free(trial);
    struct reach_overlay *overlay = mode_enter(editor, &reach_mode);
    overlay->subject.serial = NO_SERIAL;
    if (target) {
        overlay->has_chosen_target = true;
        overlay->chosen_target = *target;
    }
    return true;
}

void reach_overlay_hide(struct editor *editor)
{
    mode_leave(editor, &reach_mode);
}

bool reach_overlay_is_shown(const struct editor *editor)
{
    return mode_is_active(editor, &reach_mode);
}

static void leave(struct editor *editor)
{
    job_cancel(&overlay_of(editor)->job);
    reach_clear(&overlay_of(editor)->reach);
}

static void write_effort(const struct editor *editor, enum effort effort, struct buffer *out)
{
    const int dashes = (int)effort - EFFORT_ROLL;
    if (dashes > 0) {
        buffer_printf(out, "%d dash%s", dashes, dashes > 1 ? "es" : "");
    } else if (effort == EFFORT_ROLL) {
        buffer_add_text(out, "roll");
    } else {
        buffer_add_text(out, editor->document->level->game->movement->top_down ? "walk" : "jump");
    }
}

static void write_arc(const struct editor *editor, struct buffer *out)
{
    const struct reach_overlay *overlay = overlay_of(editor);
    buffer_printf(out, "to %d,%d: ", (int)overlay->subject.target.x,
                  (int)overlay->subject.target.y);
    if (overlay->reach.arc.count > 0) {
        write_effort(editor, overlay->reach.arc_effort, out);
    } else {
        buffer_add_text(out, "no way found");
    }
}

/* The end of the run of landings, from `first`, that lie side by side and need the same effort. */
static size_t end_of_ledge(const struct reach *reach, size_t first)
{
    const struct landing *landings = reach->landings;
    size_t end = first + 1;
    while (end < reach->landing_count && landings[end].effort == landings[first].effort &&
           cell_equal(landings[end].cell,
                      (struct cell){landings[end - 1].cell.x + 1, landings[first].cell.y})) {
        end++;
    }
    return end;
}

void reach_overlay_write(struct editor *editor, struct buffer *out)
{
    const struct reach_overlay *overlay = overlay_of(editor);
    const struct reach *reach = &overlay->reach;
    job_finish(update(editor));
    if (!reach->stands) {
        buffer_add_text(out, "nowhere to stand\n");
        return;
    }
    buffer_printf(out, "from %d,%d\n", (int)reach->standing_cell.x, (int)reach->standing_cell.y);
    for (size_t first = 0; first < reach->landing_count; first = end_of_ledge(reach, first)) {
        const struct landing *left = &reach->landings[first];
        const struct landing *right = &reach->landings[end_of_ledge(reach, first) - 1];
        buffer_printf(out, "%d,%d to %d,%d: ", (int)left->cell.x, (int)left->cell.y,
                      (int)right->cell.x, (int)right->cell.y);
        write_effort(editor, left->effort, out);
        buffer_add_char(out, '\n');
    }
    if (overlay->subject.has_target) {
        buffer_add_text(out, "arc ");
        write_arc(editor, out);
        buffer_add_char(out, '\n');
    }
}

static colour colour_of_effort(enum effort effort)
{
    static const colour colours[] = {COLOUR(0x5fff87), COLOUR(0xffd75f), COLOUR(0x5fd7ff),
                                     COLOUR(0xff87d7)};
    return colours[MIN((size_t)effort, COUNT_OF(colours) - 1)];
}

/* The characters tell the efforts apart without colour: "==" a jump, "rr" a roll, "d2" two dashes.
 */
static uint32_t character_of_effort(enum effort effort, bool is_second_column)
{
    if (effort < EFFORT_DASH) {
        return effort == EFFORT_JUMP ? '=' : 'r';
    }
    return is_second_column ? '0' + (uint32_t)effort - EFFORT_ROLL : 'd';
}

static void draw_landing(struct canvas *canvas, const struct viewport *viewport,
                         struct landing landing)
{
    struct area whole = viewport_characters(viewport, area_between(landing.cell, landing.cell));
    whole.top = whole.bottom;
    const struct area shown = area_intersection(whole, viewport->area);
    const colour shade = colour_of_effort(landing.effort);
    for (struct cell at = area_corner(shown); !area_is_empty(shown) && at.x <= shown.right;
         at.x++) {
        struct canvas_cell *cell = canvas_at(canvas, at);
        /* An object is bold. It stays in sight, and is underlined instead. */
        if (cell->style.emphasis & EMPHASIS_BOLD) {
            cell->style.emphasis |= EMPHASIS_UNDERLINE;
        } else {
            canvas_put(canvas, at, character_of_effort(landing.effort, (at.x - whole.left) % 2),
                       (struct style){shade, .emphasis = EMPHASIS_BOLD});
        }
    }
}

static void draw(const struct frame *frame)
{
    const struct reach_overlay *overlay = overlay_of(frame->editor);
    const struct reach *reach = &overlay->reach;
    const struct layer *grid = document_grid(frame->editor->document);
    const struct viewport viewport = frame_viewport(frame);
    struct canvas *canvas = frame->canvas;
    if (reach->camera.right > reach->camera.left) {
        overlay_outline(canvas, &viewport,
                        viewport_characters(&viewport, layer_cells_under(grid, reach->camera)),
                        CAMERA_FRAME);
    }
    for (size_t i = 0; i < reach->landing_count; i++) {
        draw_landing(canvas, &viewport, reach->landings[i]);
    }
    /* A patrol is drawn a row higher than it runs, where it hides no landing. */
    for (size_t i = 0; i < reach->patrol_count; i++) {
        const struct box raised = box_moved(reach->patrols[i].box, 0, -grid->cell_height);
        motion_draw_range(canvas, &viewport, raised, reach->patrols[i].shade);
    }
    motion_draw_trail(canvas, &viewport, &reach->arc, BULLET, colour_of_effort(reach->arc_effort));
    if (overlay->subject.has_target) {
        motion_draw_label(canvas, &viewport, layer_centre(grid, overlay->subject.target), "><",
                          COLOUR(0xffffff));
    }
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct reach_overlay *overlay = overlay_of(editor);
    const controls abilities = play_controls(editor->document->level->game->movement);
    if (!overlay->reach.stands) {
        buffer_add_text(out, job_is_active(&overlay->job) ? "reach" : "nowhere to stand");
    } else if (overlay->subject.has_target) {
        write_arc(editor, out);
    } else {
        buffer_add_text(out, "== ");
        write_effort(editor, EFFORT_JUMP, out);
        buffer_add_text(out, abilities & CONTROL_ROLL ? "  rr roll" : "");
        buffer_add_text(out, abilities & CONTROL_DASH ? "  d1 dash" : "");
    }
}

static const struct mode reach_mode = {
    .type = MODE_OVERLAY,
    .state_size = sizeof(struct reach_overlay),
    .leave = leave,
    .update = update,
    .draw = draw,
    .describe = describe,
};
