#include "cli/merge_whole.h"

#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "cli/console.h"
#include "cli/git_tools.h"
#include "format/address.h"
#include "format/registry.h"

void print_conflict(const char *home, const struct conflict *conflict)
{
    struct buffer name = {0};
    text_add_printable(&name, home);
    fprintf(stderr, "%s: conflict: %s: ours %s, theirs %s\n", buffer_text(&name), conflict->place,
            conflict->sides[OURS], conflict->sides[THEIRS]);
    buffer_clear(&name);
}

/* The caller clears `out`, even after a failure. */
static bool run_merge(const struct merge_files *files, enum side in_members, enum side elsewhere,
                      struct report *report, struct file_merge *out, struct error *error)
{
    struct merge_options options = {.choices.usual = elsewhere, .lists_all = true};
    choices_set(&options.choices, &(struct conflict_site){.id = CONFLICT_IN_MEMBER}, in_members);
    const bool ok = merge_files_by_format(files, &options, out, report, error);
    choices_clear(&options.choices);
    return ok;
}

/* Returns how many there are, which may be more than are printed. */
static size_t print_conflicts_elsewhere(const struct file_merge *merge)
{
    size_t count = 0;
    for (size_t i = 0; i < merge->listed; i++) {
        if (!merge->conflicts[i].member && count++ < MOST_CONFLICTS_LISTED) {
            print_conflict(merge->home, &merge->conflicts[i]);
        }
    }
    return count;
}

/* The editor cannot show a conflict that lies in no level, so one answer settles all of those. */
static bool choose_side_elsewhere(const struct arguments *arguments, const struct file_merge *merge,
                                  enum side *side, struct error *error)
{
    const size_t count = print_conflicts_elsewhere(merge);
    char answer[16] = "";
    if (count > 0 && isatty(STDIN_FILENO) && !arguments_get(arguments, "-c")) {
        fputs("The editor cannot show these. Keep (o)urs or (t)heirs there, or (a)bort? ", stderr);
        if (!fgets(answer, sizeof answer, stdin)) {
            answer[0] = '\0';
        }
    }
    *side = answer[0] == 't' ? THEIRS : OURS;
    return count == 0 || answer[0] == 'o' || answer[0] == 't' ||
           error_set(error,
                     "%zu conflict%s outside the levels left unsettled; 'wowed merge --prefer' "
                     "takes a side",
                     count, text_plural(count));
}

/* The file is replaced before the editor starts, so there would be no chance to keep such edits. */
static bool check_no_other_edits(const struct merge_files *files, const struct file_merge *merge,
                                 const char *output, struct error *error)
{
    struct buffer bytes = {0};
    struct texts levels = {0};
    struct error ignored; /* a file that is missing, or has git's markers, is simply replaced */
    const bool has_edits = address_list(output, &levels, &ignored) &&
                           file_read_regular(output, &bytes, &ignored) &&
                           !text_equal(buffer_text(&bytes), buffer_text(&merge->result)) &&
                           !text_equal(buffer_text(&bytes), buffer_text(&files->bytes[OURS]));
    texts_clear(&levels);
    buffer_clear(&bytes);
    return !has_edits || error_set(error, "the file has other edits, which settling would replace; "
                                          "'git checkout --ours' discards them");
}

/*
 * The two `sides` are merges of the whole file, and differ only at the conflicts in its levels. So
 * the editor sees a level with the merged definitions, and meets only those conflicts.
 */
static int settle_member(const struct arguments *arguments, const struct merge_files *files,
                         const struct file_merge *sides, const char *output, const char *member)
{
    char *address = text_format("%s#%s", output, member);
    char *home = text_format("%s#%s", files->home, member);
    const struct merge_files versions = {
        .paths = {address, address, address},
        .home = home,
        .bytes = {[OURS] = sides[OURS].result,
                  [THEIRS] = sides[THEIRS].result,
                  [BASE] = files->bytes[BASE]},
    };
    const int status = run_mergetool(arguments, &versions, address);
    free(home);
    free(address);
    return status;
}

static int settle_members(const struct arguments *arguments, const struct merge_files *files,
                          const struct file_merge *sides, const char *output)
{
    const char *previous = NULL;
    int status = STATUS_DONE;
    for (size_t i = 0; status == STATUS_DONE && i < sides[OURS].listed; i++) {
        const char *member = sides[OURS].conflicts[i].member;
        if (member && !text_equal(member, previous)) {
            status = settle_member(arguments, files, sides, output, member);
            previous = member;
        }
    }
    return status;
}

int settle_whole_file(const struct arguments *arguments, const struct merge_files *files,
                      const char *output)
{
    struct report report = {0};
    struct file_merge usual;
    struct file_merge sides[SIDE_COUNT] = {0};
    enum side elsewhere = OURS;
    struct error error;
    const bool ok = run_merge(files, OURS, OURS, NULL, &usual, &error) &&
                    (format_of_project(output) ||
                     error_set(&error, "the result needs the extension of a project")) &&
                    check_no_other_edits(files, &usual, output, &error) &&
                    choose_side_elsewhere(arguments, &usual, &elsewhere, &error) &&
                    run_merge(files, OURS, elsewhere, &report, &sides[OURS], &error) &&
                    run_merge(files, THEIRS, elsewhere, NULL, &sides[THEIRS], &error) &&
                    file_replace(output, sides[OURS].result.bytes, sides[OURS].result.size, &error);
    console_report(files->home, &report);
    if (!ok) {
        error_in_file(&error, output);
    }
    const int status = ok ? settle_members(arguments, files, sides, output) : console_fail(&error);
    file_merge_clear(&usual);
    file_merge_clear(&sides[OURS]);
    file_merge_clear(&sides[THEIRS]);
    return status;
}
