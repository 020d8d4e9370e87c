/*
 * What the laws share: a scratch copy of one sample, and an editor to change it with.
 *
 * Every format in the registry must have a folder tests/laws/samples/NAME. Each file or folder in
 * it whose name starts with "sample" is a level of that format, or a file of several such levels.
 * Anything else in it is there for the samples to refer to. Nothing needs to be listed.
 */
#ifndef WOWED_TESTS_LAWS_TRIAL_H
#define WOWED_TESTS_LAWS_TRIAL_H

#include "editor/editor_fixture.h"
#include "format/format.h"

struct trial {
    const struct format *format;
    char *name;    /* of the sample within its format's folder, with any #MEMBER */
    char *folder;  /* the scratch copy of that folder */
    char *address; /* of the sample in the scratch copy */
    struct editor_fixture fixture;
    struct buffer story; /* the seed and the commands so far, for the message of a failure */
    size_t complaints;
};

/* The path of a file in the source tree. The caller frees it. */
char *source_path(const char *name);

/* The number of seeds to try: `usual`, unless WOWED_SEEDS asks for another. */
uint64_t seed_count(uint64_t usual);

/* For cmocka. `*state` is a trial with only its format and name. */
int trial_set_up(void **state);
int trial_tear_down(void **state);

/* Puts the sample's files back as they were. */
void trial_restore_files(const struct trial *trial);

/* Restores the files, opens the sample in the editor, and unlocks and shows all its layers. */
void trial_open(struct trial *trial, uint64_t seed);

const struct level *trial_level(const struct trial *trial);

/* Runs a command, and adds it to the story if it succeeds. */
PRINTF_LIKE(2, 3) bool trial_try(struct trial *trial, const char *format, ...);
bool trial_select(struct trial *trial, struct key key);

/* A cell of the chosen layer, within the level's bounds. */
struct cell trial_pick_cell(const struct trial *trial, struct dice *dice);

/* What the sample's file holds now. The caller frees it. */
struct level *trial_load(struct trial *trial);

/* Saves over the sample and reads it again. NULL if the save was refused, as it is for a loss. */
struct level *trial_save_and_load(struct trial *trial, const struct level *level);

/* Prints the story and the complaint, and counts it. The test goes on, to find any others. */
void trial_complain(struct trial *trial, const char *complaint);

/* Unless the levels are equal, each complains of the difference. The second also ends the test. */
bool trial_expect_equal(struct trial *trial, const struct level *expected,
                        const struct level *actual);
void trial_assert_equal(struct trial *trial, const struct level *expected,
                        const struct level *actual);

/* The laws, each in its own file. Their state is a trial. */
void what_is_saved_reloads_the_same(void **state);
void opposite_edits_give_the_start(void **state);
void mirroring_mirrors_every_corner(void **state);
void links_keep_their_targets(void **state);
void a_changed_value_is_spelling_or_is_diffed_and_merged(void **state);
void independent_edits_merge_to_both(void **state);

/* Whether any object of the level links to another. */
bool has_links(const struct level *level);

#endif
