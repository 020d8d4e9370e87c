/* The controls held in each frame of a run, and the text file of them: lines of FRAMES KEY... */
#ifndef WOWED_PLAY_INPUTS_H
#define WOWED_PLAY_INPUTS_H

#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"
#include "play/controls.h"

/* An hour of play. */
enum { MOST_INPUT_FRAMES = 216000 };

/* Zeroed, it is empty and ready. Lowering `count` forgets the last frames. */
struct inputs {
    controls *frames;
    size_t count;
};

void inputs_clear(struct inputs *inputs);
void inputs_add(struct inputs *inputs, controls held, size_t frames);

/* Each adds to `inputs`, which the caller clears even after a failure. An error has a line. */
bool inputs_read(const char *bytes, size_t size, struct inputs *inputs, struct error *error);
bool inputs_load(const char *path, struct inputs *inputs, struct error *error);

void inputs_write(const struct inputs *inputs, struct buffer *out);

/* Replaces the file; "-" is standard output. */
bool inputs_save(const struct inputs *inputs, const char *path, struct error *error);

/* The controls' names as the file spells them, from the lowest bit up. */
extern const char *const control_names[CONTROL_COUNT];

#endif
