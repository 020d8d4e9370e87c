#include "format/ldtk/merge.h"

#include "format/ldtk/auto_layers.h"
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

static const struct value *summary_in(const struct ldtk_project *project,
                                      const struct ldtk_level *level)
{
    const struct ldtk_level *found =
        ldtk_level_named(project, tree_text(level->summary, "identifier"));
    return found ? found->summary : NULL;
}

/* Both sides may have given one uid, or one name, to different new levels. */
static void separate_new_levels(struct ldtk_project *project, struct file_merge *job)
{
    struct table uids = {0};
    for (size_t i = 0; i < project->level_count; i++) {
        struct value *summary = project->levels[i].summary;
        const char *name = tree_text(summary, "identifier");
        const bool shares_uid = table_get(&uids, (uint32_t)tree_int(summary, "uid", 0)) != 0;
        if (ldtk_level_named(project, name) != &project->levels[i] ||
            (shares_uid && !tree_get(summary, "layerInstances"))) {
            char *place = text_format("%s: a level with the same identifier or uid", name);
            file_merge_member_conflict(job, NULL, place, "added", "added");
            free(place);
        } else if (shares_uid) {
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
    separate_new_levels(merged, job);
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

/* The rules come from the project that lies beside the level's folder now. */
static bool merge_level_file(struct file_merge *job, struct error *error)
{
    struct ldtk_project project;
    struct ldtk_file ours = {0};
    struct ldtk_file theirs = {0};
    struct ldtk_level *level = ldtk_read_project_of(job->home, &project, error);
    if (level) {
        level->own_file = memory_new(1, sizeof *level->own_file);
    }
    const bool ok = level && ldtk_file_read(job->home, job->ours, level->own_file, error) &&
                    ldtk_file_read(job->home, job->ours, &ours, error) &&
                    ldtk_file_read(job->home, job->theirs, &theirs, error) &&
                    merge_roots(job, &theirs, level->own_file, error) &&
                    refresh_merged_level(&project, level, &ours.root, &theirs.root, true, error);
    if (ok) {
        ldtk_file_write(&project, level->own_file, &job->result);
    }
    ldtk_file_clear(&ours);
    ldtk_file_clear(&theirs);
    ldtk_project_clear(&project);
    return ok;
}

bool ldtk_merge_file(struct file_merge *merge, struct error *error)
{
    return (ldtk_is_level_file(merge->home) ? merge_level_file : merge_project)(merge, error);
}
