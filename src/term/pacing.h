/*
 * Tells when a link cannot keep up with the frames that are sent over it. Writes do not show this,
 * because SSH and TCP accept many seconds of output before they block. So a query follows a frame,
 * and frames are dropped while the terminal's answer is overdue. Times are in milliseconds.
 */
#ifndef WOWED_TERM_PACING_H
#define WOWED_TERM_PACING_H

#include <stdbool.h>
#include <stdint.h>

/* A zeroed struct is ready for use. */
struct pacing {
    bool awaiting; /* a query has been sent and not answered */
    int64_t asked_at;
    bool has_answered;
    int64_t quickest_answer; /* the delay of the link when nothing is queued on it */
};

void pacing_note_query(struct pacing *pacing, int64_t now);
void pacing_note_answer(struct pacing *pacing, int64_t now);

/* Always false for a terminal that does not answer queries. */
bool pacing_is_behind(const struct pacing *pacing, int64_t now);

#endif
