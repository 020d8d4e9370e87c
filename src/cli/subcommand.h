/* What a subcommand declares, and the command line once it has been checked against that. */
#ifndef WOWED_CLI_SUBCOMMAND_H
#define WOWED_CLI_SUBCOMMAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"
#include "base/value.h"

enum exit_status { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

#define ANY_NUMBER SIZE_MAX

struct flag {
    const char *name;  /* "--json" or "-o" */
    const char *value; /* the name of the flag's value, such as "FORMAT"; NULL for a switch */
    const char *help;
    void (*write_choices)(struct buffer *out); /* adds to the help; may be NULL */
};

/* The row for "--game" wherever it says which game to read a level with. */
#define GAME_FLAG                                                                                  \
    {                                                                                              \
        "--game", "GAME", "a game's name, or the path of a .game or .ogmo file"                    \
    }

/* The row for "--seconds" wherever a route is searched for. */
#define SECONDS_FLAG                                                                               \
    {                                                                                              \
        "--seconds", "N", "how long to search a level; else 10"                                    \
    }

struct arguments {
    struct texts operands;
    struct value flags; /* a map from each flag as given, repeats and all, to its value */
};

struct subcommand {
    const char *name;     /* NULL for the editor itself */
    const char *operands; /* the operands as the usage line shows them */
    size_t fewest, most;  /* how many operands the subcommand takes */
    const char *summary;
    const char *example;
    const struct flag *flags; /* an array that ends with a null name */
    /*
     * For a name that an earlier release took as a file's. If that file exists and the arguments do
     * not fit the subcommand, the file is edited as it was then.
     */
    bool yields_to_file;
    int (*run)(const struct arguments *arguments);
};

/* "--help" is always accepted. The caller clears `out`, even after a failure. */
bool arguments_parse(const struct subcommand *subcommand, int count, char *const *words,
                     struct arguments *out, struct error *error);
void arguments_clear(struct arguments *arguments);

/* The flag's last value, "" for a switch, or NULL if it was not given. */
const char *arguments_get(const struct arguments *arguments, const char *flag);

/* Adds every value that the flag was given. */
void arguments_get_all(const struct arguments *arguments, const char *flag, struct texts *out);

void subcommand_write_usage(const struct subcommand *subcommand, struct buffer *out);
void subcommand_write_flags(const struct subcommand *subcommand, struct buffer *out);

/* Each lives in the file of its name. */
extern const struct subcommand subcommand_edit;
extern const struct subcommand subcommand_convert;
extern const struct subcommand subcommand_info;
extern const struct subcommand subcommand_show;
extern const struct subcommand subcommand_render;
extern const struct subcommand subcommand_check;
extern const struct subcommand subcommand_diff;
extern const struct subcommand subcommand_merge;
extern const struct subcommand subcommand_text;
extern const struct subcommand subcommand_git_setup;
extern const struct subcommand subcommand_recover;
extern const struct subcommand subcommand_levels;
extern const struct subcommand subcommand_dump;
extern const struct subcommand subcommand_replay;
extern const struct subcommand subcommand_solve;

#endif
