#include "term/pacing.h"

/* An answer is overdue this long after the quickest one would have come. */
enum { TOLERANCE = 50 };

/* An answer that takes this long is taken to be lost, so that the screen cannot freeze for good. */
enum { LONGEST_WAIT = 10000 };

void pacing_note_query(struct pacing *pacing, int64_t now)
{
    pacing->awaiting = true;
    pacing->asked_at = now;
}

void pacing_note_answer(struct pacing *pacing, int64_t now)
{
    const int64_t delay = now - pacing->asked_at;
    if (!pacing->awaiting) {
        return;
    }
    if (!pacing->has_answered || delay < pacing->quickest_answer) {
        pacing->quickest_answer = delay;
    }
    pacing->awaiting = false;
    pacing->has_answered = true;
}

bool pacing_is_behind(const struct pacing *pacing, int64_t now)
{
    const int64_t waited = now - pacing->asked_at;
    return pacing->awaiting && pacing->has_answered &&
           waited > pacing->quickest_answer + TOLERANCE && waited < LONGEST_WAIT;
}
