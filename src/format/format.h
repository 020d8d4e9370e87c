/*
 * What every file format provides. A reader returns a whole level or nothing. A writer only
 * produces bytes and says what they cannot hold; format/registry.h decides whether they are stored.
 */
#ifndef WOWED_FORMAT_FORMAT_H
#define WOWED_FORMAT_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/report.h"
#include "base/text.h"
#include "model/level.h"

/* Called now and then during long work. Returning false cancels it. */
typedef bool progress_hook(void *context, size_t done, size_t total);

/* What the user asked for. Everything is borrowed, and zero means the default. */
struct format_options {
    const char *format; /* a format's name, which overrides detection by content or file name */
    const char *game;   /* a name or a path, instead of the one that the file implies */
    const char *home;   /* the file's real path, when a temporary copy is being used */
    bool alone;         /* neither read nor write other files, and do not report them missing */
    bool lossy;         /* write even if something is lost */
    bool is_copy;       /* an export: for a format of one layer, the others are then no loss */

    /* For bitmaps, grids, and passing from one game to another. */
    const char *layer;   /* the one to write */
    const char *tile;    /* what a solid pixel becomes */
    const char *terrain; /* the same, with edge tiles picked */
    bool invert;
    bool has_threshold;
    int threshold;    /* the least luma of a solid pixel, 0 to 255 */
    struct texts map; /* the mappings, each as FROM=TO */

    progress_hook *progress;
    void *progress_context;
};

struct input {
    const char *path;    /* the path as the user gave it, or "stdin" */
    const char *member;  /* which of the file's levels to read; NULL if none was named */
    const char *folder;  /* the absolute folder that paths in the file are relative to */
    bool is_folder;      /* the input is a folder, so `bytes` is empty */
    struct buffer bytes; /* a reader that has accepted them may take or clear them */
    const struct format_options *options;
    struct report *report;
};

/* A file that belongs with the one being written, such as its music. */
struct companion {
    char *path;
    struct buffer bytes;
};

struct output {
    const char *path;   /* the path as the user gave it; "-" is standard output */
    const char *member; /* which of the file's levels to replace or add; NULL if none was named */
    const char *folder; /* the absolute folder that paths in the file are relative to */
    struct buffer existing; /* what is in the file now, if the format `patches` */
    struct buffer bytes;
    struct companion *companions; /* stored first, and over whatever is there */
    size_t companion_count;
    const struct format_options *options;
    struct report *report; /* takes a NOTE_LOSS for each thing that the file cannot hold */
};

struct named_level {
    char *name;
    struct level *level;
};

/* All that is in a file of a format that has members. Zeroed, it is empty. */
struct file_contents {
    struct named_level *levels; /* without those that have files of their own */
    size_t count;
    struct buffer rest; /* printable lines about what else the file holds */
};

void file_contents_clear(struct file_contents *contents);

/* Where a level lies among the others of its project. */
struct level_place {
    char *name;
    char *world; /* "" in a project of one world */
    struct box box;
};

struct level_places {
    struct level_place *items; /* the levels of each world are adjacent */
    size_t count;
};

void level_places_clear(struct level_places *places);

struct file_merge;

/* All that the rest of wowed knows of a format. It needs the first three, `read` and `write`. */
struct format {
    const char *name;
    const char *title;      /* the name that is shown to users */
    const char *extensions; /* separated by spaces; "/" stands for a folder */

    const char *game;           /* set if the format holds levels of only this game */
    const char *default_game;   /* a new level's game, in a format that holds several games */
    const char *git_attributes; /* what `wowed git-setup` gives the files of its extension */
    bool is_int_grid;           /* a file holds one layer of whole numbers, and no objects */
    bool is_image;              /* reading it applies --game, --map, --tile and the like */
    bool implies_layers;        /* a level that is read gets all of its game's layers */
    bool tidies;  /* `write` may drop a dangling link or round a place, and then gives a warning */
    bool patches; /* `write` wants the existing file, to change only a part of it */

    /*
     * Whether the input looks like this format, even a damaged one. It reads no other file. Without
     * it, the format is read only when it is asked for by name.
     */
    bool (*probe)(const struct input *input);

    /* The caller adds the file's name to an error. */
    struct level *(*read)(struct input *input, struct error *error);
    bool (*write)(const struct level *level, struct output *output, struct error *error);

    /* Replaces the usual storing of the companions and then the bytes. */
    bool (*store)(const struct output *output, struct error *error);

    /*
     * Whether this is the format that the level's game plays. That chooses the format for `play`,
     * and between formats that share an extension.
     */
    bool (*is_native)(const struct level *level);

    /* Whether a file of this level gets this format, although its extension is another format's. */
    bool (*borrows_extension)(const char *extension, const struct level *level);

    /*
     * Before a merge, renumbers the tiles of `layer`, in `level`, to agree with `ours`, another
     * version of that layer. It is for a reader that numbers tiles as it meets them, and is called
     * for levels of every format, since residue travels.
     */
    void (*align_tiles)(struct level *level, struct layer *layer, struct layer *ours);

    /* Replaces the merge of levels, if a file holds more than its level. See file_merge.h. */
    bool (*merge_file)(struct file_merge *merge, struct error *error);

    /* What the file calls a tile that was numbered in that way, or NULL. The layer owns the text.
     */
    const char *(*tile_symbol)(const struct level *level, const struct layer *layer,
                               struct tile tile);

    /* For a format whose tilesets can have files of their own. `path` is absolute. */
    const char *tileset_extensions;
    bool (*read_tileset)(const char *path, struct tileset *out, struct error *error);

    /* A level that is created beside one of this format gets its format, layers and tilesets. */
    bool creates_alike;

    /* For a level that is stored in several files. */
    const char *folder_marker; /* a folder that holds a file of this name is a level */

    /* The address of the level that the file is a part of, or NULL. The caller frees it. */
    char *(*level_of_part)(const char *path);

    /* For a format with project files, which lead to levels and may define their game. */
    const char *project_extension; /* a format that sets this must have `list_levels` */
    bool has_members;              /* the levels are in that file, and are named PATH#MEMBER */
    struct game *(*read_game)(const char *path, struct report *report, struct error *error);
    bool (*list_levels)(const char *path, struct texts *addresses, struct error *error);

    /* For a format that has members; each may be NULL. Git needs `read_contents`. */
    bool (*remove_member)(const char *path, const char *member, struct report *report,
                          struct error *error);
    bool (*rename_member)(const char *path, const char *member, const char *name,
                          struct error *error);
    bool (*read_contents)(const struct input *input, struct file_contents *out,
                          struct error *error);
    bool (*place_members)(const char *path, struct level_places *places, struct error *error);

    /* The path of another file that holds a member's content, or NULL. The caller frees it. */
    char *(*file_of_member)(const char *path, const char *member);

    /* Where the format's own editor keeps its user's work, from the XDG data folder. */
    const char *projects_folder;
};

/* Where the file at `path` really lives: the options' `home`, if they have one. */
const char *format_true_path(const char *path, const struct format_options *options);

/* Call this once a row or block. It fails with "cancelled" if the user gave up. */
bool format_progress(const struct format_options *options, size_t done, size_t total,
                     struct error *error);

/* Returns the buffer for the file's bytes, which lasts until the next companion is added. */
struct buffer *output_add_companion(struct output *output, const char *path);
void output_clear(struct output *output);

/* Reports as lost the content that any format but `own` has left anywhere in the level,
 * and the shapes of objects. */
void output_report_foreign_residue(struct output *output, const struct level *level,
                                   const char *own);

/* The same without the shapes, for a format that holds them. */
void output_report_foreign_residue_only(struct output *output, const struct level *level,
                                        const char *own);

#endif
