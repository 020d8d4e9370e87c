/*
 * Merges three versions of a scene's file. git hands over every scene in a project, so where
 * merging by section fails, the merge by lines that git would have made is tried as well.
 */
#include "format/tscn/merge.h"

#include "base/file.h"
#include "base/line_merge.h"
#include "format/tscn/faults.h"

/* The caller clears the scene, even after a failure. */
static bool read_version(const struct file_merge *job, const struct buffer *text,
                         struct scene *scene, struct error *error)
{
    char *folder = file_real_folder(job->home);
    *scene = (struct scene){.level = level_new(game_new("godot"))};
    const bool ok = scene_read(scene, buffer_text(text), text->size, folder, error);
    free(folder);
    return ok;
}

static void index_version(struct scene_merge *merge, size_t version)
{
    const struct scene *scene = &merge->versions[version];
    for (size_t i = 0; i < scene->layer_count; i++) {
        char *path = node_path(scene->layers[i].node, NULL);
        const uint64_t key = merge_layer_key(path, scene->layers[i].index);
        table_set(&merge->layers[version], key, (uint32_t)i + 1);
        free(path);
    }
    for (size_t i = 0; i < scene->object_count; i++) {
        if (scene->objects[i]->own) {
            table_set(&merge->objects[version], (uintptr_t)scene->objects[i]->own, (uint32_t)i + 1);
        }
    }
}

static bool read_versions(struct scene_merge *merge, struct error *error)
{
    const struct file_merge *job = merge->job;
    const struct buffer *texts[] = {[OURS] = job->ours, [THEIRS] = job->theirs, [BASE] = job->base};
    for (size_t i = 0; i < (merge->has_base ? VERSION_COUNT : SIDE_COUNT); i++) {
        if (!read_version(job, texts[i], &merge->versions[i], error)) {
            return error_within(error, "cannot read %s", i == BASE ? "the base" : side_names[i]);
        }
        index_version(merge, i);
    }
    return true;
}

/* Real scenes have faults, so only one that is not among the `known` counts against the result. */
static bool check_result(const struct file_merge *job, const struct buffer *text,
                         const struct value *known, struct error *error)
{
    struct scene scene;
    struct value faults = value_map();
    bool ok = read_version(job, text, &scene, error);
    if (ok) {
        scene_find_faults(&scene.tree, &faults);
    }
    for (size_t i = 0; ok && i < faults.count; i++) {
        const struct member *fault = &faults.members[i];
        if (fault->value.boolean && !map_get(known, fault->key)) {
            ok = error_set(error, "%s", fault->key);
        }
    }
    for (size_t i = 0; ok && i < faults.count; i++) {
        if (!map_get(known, faults.members[i].key)) {
            report_add(job->report, NOTE_WARNING, "after the merge, %s", faults.members[i].key);
        }
    }
    value_clear(&faults);
    scene_clear(&scene);
    return ok || error_within(error, "the changes of the two sides do not fit together");
}

/* At a conflict, `out` gets markers. It gets nothing if a version is not text. */
static bool merge_by_lines(const struct file_merge *job, struct buffer *out)
{
    const struct buffer *texts[] = {job->base, job->ours, job->theirs};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (strlen(buffer_text(texts[i])) != texts[i]->size) {
            return false;
        }
    }
    return line_merge(buffer_text(job->base), buffer_text(job->ours), buffer_text(job->theirs),
                      out);
}

/* A result that cannot be read is left for check_result to report. */
static void restore_shapes(const struct scene_merge *merge, struct buffer *result)
{
    if (merge->shape_count == 0) {
        return;
    }
    struct scene scene;
    struct error ignored;
    if (read_version(merge->job, result, &scene, &ignored)) {
        restore_chosen_shapes(merge, &scene.tree);
        buffer_truncate(result, 0);
        scene_text_write(&scene.tree.file->text, result);
    }
    scene_clear(&scene);
}

static bool merge_versions(struct scene_merge *merge, struct error *error)
{
    struct file_merge *job = merge->job;
    struct value known = value_map();
    struct buffer lines = {0};
    struct error ignored;
    if (merge->has_base) {
        separate_new_names(merge);
    }
    scene_find_faults(&merge->versions[OURS].tree, &known);
    scene_find_faults(&merge->versions[THEIRS].tree, &known);
    merge_sections(merge, &job->result);
    restore_shapes(merge, &job->result);
    /* Lines that do not conflict may still be parts of one object's geometry. */
    const bool may_use_lines = merge->geometry_winners.count == 0;
    bool ok = job->conflict_count == 0 && check_result(job, &job->result, &known, error);
    if (!ok && may_use_lines && merge_by_lines(job, &lines) &&
        check_result(job, &lines, &known, &ignored)) {
        file_merge_clear(job);
        buffer_add(&job->result, lines.bytes, lines.size);
        ok = true;
    } else if (job->conflict_count > 0) {
        ok = check_result(job, &job->result, &known, error);
    }
    buffer_clear(&lines);
    value_clear(&known);
    return ok;
}

bool tscn_merge_file(struct file_merge *job, struct error *error)
{
    struct scene_merge merge = {job, .has_base = job->base->size > 0};
    const bool is_read = read_versions(&merge, error);
    bool ok = is_read && merge_versions(&merge, error);
    if (!ok) {
        file_merge_clear(job);
        const bool lines_agree = merge_by_lines(job, &job->result);
        job->is_marked = !lines_agree && job->result.size > 0;
        ok = lines_agree && !is_read;
    }
    if (ok && !is_read) {
        report_add(job->report, NOTE_WARNING, "merged as plain text: %s", error->message);
    }
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        scene_clear(&merge.versions[i]);
        table_clear(&merge.layers[i]);
        table_clear(&merge.objects[i]);
    }
    texts_clear(&merge.made);
    table_clear(&merge.geometry_winners);
    free(merge.shapes);
    return ok;
}
