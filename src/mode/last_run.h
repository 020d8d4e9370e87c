/* What a playtest leaves behind while the level is edited: its trail, and where to go on from. */
#ifndef WOWED_MODE_LAST_RUN_H
#define WOWED_MODE_LAST_RUN_H

#include "editor/editor.h"
#include "play/run.h"

/*
 * The latest playtest. It holds no pointer into the played world, so it stays valid when the level
 * is edited. A zeroed struct means that there has been no run.
 */
struct last_run {
    struct point start;
    bool began_at_spawn;
    struct inputs inputs;
    bool may_go_on; /* the run can be resumed: it left the spawn, has a footing, and was not won */
    struct play_state footing;
    struct trail trail;
    bool failed;
    int slowness; /* each step halves the speed of play */
};

/* NULL until the level has been played. */
struct last_run *last_run_find(const struct editor *editor);

/* Like last_run_find, but creates an empty record if there is none. */
struct last_run *last_run_keep(struct editor *editor);

void last_run_record(struct last_run *last, const struct run *run);

/*
 * A run in the edited world that stands where the last one last stood. If the old inputs still lead
 * there they are kept, and with them the pickups and the time. Otherwise it is a new run, and
 * `world` is changed to start with as many dashes as the player had there.
 */
struct run last_run_resume(const struct last_run *last, struct world *world);

#endif
