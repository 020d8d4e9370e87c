#include "format/ldtk/merge.h"

#include "format/ldtk/auto_layers.h"
#include "format/ldtk/members.h"
#include "format/ldtk/merge_tree.h"
#include "format/ldtk/output.h"
#include "format/ldtk/refresh.h"
#include "format/ldtk/store.h"

/* Remakes what follows from a level that is now neither ours nor theirs. */
static bool refresh_merged_level(const struct ldtk_project *project, const struct ldtk_level *level,
                                 const struct value *ours, const struct value *theirs,
                                 bool same_rules, struct error *error)
{
    struct value *body = ldtk_level_body(level);
    if (!tree_get(body, "layerInstances") ||
        (same_rules && (tree_same(body, ours) || tree_same(body, theirs)))) {
        return true;
    }
    ldtk_refresh_level(project, level);
    return ldtk_update_auto_tiles(project->defs, body, same_rules ? ours : NULL, error);
}

/* That level in another version of the project, whatever it is called there; or NULL. */
static const struct value *summary_in(const struct ldtk_project *project,
                                      const struct ldtk_level *level)
{
    for (size_t i = 0; i < project->level_count; i++) {
        if (ldtk_is_same_level(project->levels[i].summary, level->summary)) {
            return project->levels[i].summary;
        }
    }
    return NULL;
}

/* A level's own file repeats its uid, and this merge cannot change that file. */
static bool levels_clash(const struct value *a, const struct value *b)
{
    return tree_same_member(a, b, "identifier") ||
           (!tree_get(a, "layerInstances") && tree_get(a, "uid") && tree_same_member(a, b, "uid"));
}

/* A level that clashes with another, and that the `kept` side lacks or names otherwise; or NULL. */
static const struct ldtk_level *find_clashing_level(const struct ldtk_project *merged,
                                                    const struct ldtk_project *kept)
{
    for (size_t i = 0; i < merged->level_count; i++) {
        const struct ldtk_level *level = &merged->levels[i];
        if (tree_same_member(summary_in(kept, level), level->summary, "identifier")) {
            continue;
        }
        for (size_t other = 0; other < merged->level_count; other++) {
            if (other != i && levels_clash(level->summary, merged->levels[other].summary)) {
                return level;
            }
        }
    }
    return NULL;
}

/* Takes back the other side's additions and renames that clash, which may cause further clashes. */
static bool settle_clashes(struct ldtk_project *merged, const struct ldtk_project *kept,
                           struct file_merge *job, struct error *error)
{
    for (const struct ldtk_level *level; (level = find_clashing_level(merged, kept));) {
        const struct value *original = summary_in(kept, level);
        char *place = text_format("%s: a level with the same identifier or uid",
                                  tree_text(level->summary, "identifier"));
        file_merge_member_conflict(job, NULL, place, "added", "added");
        free(place);
        if (original) {
            map_set(level->summary, "identifier", tree_copy(original, "identifier"));
            tree_update(level->summary, "useAutoIdentifier",
                        tree_copy(original, "useAutoIdentifier"));
            tree_update(level->summary, "externalRelPath", tree_copy(original, "externalRelPath"));
        } else if (!ldtk_take_level_out(merged, level, error)) {
            return false;
        }
    }
    return true;
}

/* Both sides may have given one uid to different new levels. */
static void renumber_new_levels(struct ldtk_project *project)
{
    struct table uids = {0};
    for (size_t i = 0; i < project->level_count; i++) {
        struct value *summary = project->levels[i].summary;
        if (table_get(&uids, (uint32_t)tree_int(summary, "uid", 0)) &&
            tree_get(summary, "layerInstances")) {
            const int32_t uid = tree_int(&project->file.root, "nextUid", 0);
            tree_update(&project->file.root, "nextUid", value_int(uid + 1));
            tree_update(summary, "uid", value_int(uid));
        }
        table_set(&uids, (uint32_t)tree_int(summary, "uid", 0), 1);
    }
    table_clear(&uids);
}

static bool refresh_merged_project(struct ldtk_project *merged, const struct ldtk_project *ours,
                                   const struct ldtk_project *theirs, struct file_merge *job,
                                   struct error *error)
{
    const bool same_rules = tree_same_member(ours->defs, theirs->defs, "layers");
    const bool keeps_theirs = choices_get(job->choices, CONFLICT_ELSEWHERE) == THEIRS;
    if (!settle_clashes(merged, keeps_theirs ? theirs : ours, job, error)) {
        return false;
    }
    renumber_new_levels(merged);
    for (size_t i = 0; i < merged->level_count; i++) {
        const struct ldtk_level *level = &merged->levels[i];
        if (!refresh_merged_level(merged, level, summary_in(ours, level), summary_in(theirs, level),
                                  same_rules, error)) {
            return false;
        }
    }
    /* With separate files, only the merge of each item can keep these right. */
    if (!tree_flag(&merged->file.root, "externalLevels")) {
        ldtk_refresh_references(merged, job->report);
        ldtk_refresh_contents(merged);
        ldtk_refresh_neighbours(merged);
    }
    return true;
}

/* Replaces the root of `merged`, which is a second copy of ours. */
static bool merge_roots(struct file_merge *job, const struct ldtk_file *theirs,
                        struct ldtk_file *merged, struct error *error)
{
    struct ldtk_file base = {0};
    const bool ok = job->base->size == 0 || ldtk_file_read(job->home, job->base, &base, error);
    if (ok) {
        struct value ours = value_take(&merged->root);
        const struct versions roots = {base.json ? &base.root : NULL, &ours, &theirs->root};
        merged->root = ldtk_merge_trees(job, roots);
        value_clear(&ours);
    }
    ldtk_file_clear(&base);
    return ok;
}

static bool merge_project(struct file_merge *job, struct error *error)
{
    struct ldtk_project ours = {0};
    struct ldtk_project theirs = {0};
    struct ldtk_project merged;
    bool ok = ldtk_project_read(job->home, job->ours, NULL, &merged, error) &&
              ldtk_project_read(job->home, job->ours, NULL, &ours, error) &&
              ldtk_project_read(job->home, job->theirs, NULL, &theirs, error) &&
              merge_roots(job, &theirs.file, &merged.file, error);
    if (ok) {
        ldtk_project_relist(&merged);
        const bool is_new = !tree_same(&merged.file.root, &ours.file.root) &&
                            !tree_same(&merged.file.root, &theirs.file.root);
        ok = !is_new || refresh_merged_project(&merged, &ours, &theirs, job, error);
        ldtk_file_write(&merged, &merged.file, &job->result);
    }
    ldtk_project_clear(&ours);
    ldtk_project_clear(&theirs);
    ldtk_project_clear(&merged);
    return ok;
}

/*
 * The rules come from the project that lies beside the level's folder now. That is still ours, so
 * it does not list a file that they renamed.
 */
static bool merge_level_file(struct file_merge *job, struct error *error)
{
    struct ldtk_project project;
    struct ldtk_file ours = {0};
    struct ldtk_file theirs = {0};
    struct ldtk_file merged = {0};
    struct value no_summary = {0};
    const struct ldtk_level level = {&project.file.root, &no_summary, &merged};
    const bool ok = ldtk_read_project_above(job->home, &project, error) &&
                    ldtk_file_read(job->home, job->ours, &merged, error) &&
                    ldtk_file_read(job->home, job->ours, &ours, error) &&
                    ldtk_file_read(job->home, job->theirs, &theirs, error) &&
                    merge_roots(job, &theirs, &merged, error) &&
                    refresh_merged_level(&project, &level, &ours.root, &theirs.root, true, error);
    if (ok) {
        ldtk_file_write(&project, &merged, &job->result);
    }
    ldtk_file_clear(&ours);
    ldtk_file_clear(&theirs);
    ldtk_file_clear(&merged);
    ldtk_project_clear(&project);
    return ok;
}

bool ldtk_merge_file(struct file_merge *merge, struct error *error)
{
    return (ldtk_is_level_file(merge->home) ? merge_level_file : merge_project)(merge, error);
}
