#include "check/inspection.h"

#include <stdarg.h>

#include "base/file.h"
#include "base/memory.h"
#include "model/digest.h"

struct fault fault_of(const struct inspection *inspection, const struct object *object)
{
    return (struct fault){
        .subject = (uintptr_t)object->kind,
        .has_cell = true,
        .cell = area_centre(object_cells(object, &inspection->frame)),
    };
}

static struct finding *finding_for(struct inspection *inspection, uint64_t subject)
{
    struct findings *findings = &inspection->findings;
    const uint32_t number = table_get(&inspection->subjects, subject);
    if (number > 0) {
        return &findings->items[number - 1];
    }
    struct finding *finding = ARRAY_PUSH(findings->items, findings->count);
    finding->rule = text_copy(inspection->rule);
    finding->severity = inspection->severity;
    table_set(&inspection->subjects, subject, (uint32_t)findings->count);
    return finding;
}

bool inspection_add_place(struct inspection *inspection, uint64_t subject, struct cell cell)
{
    struct finding *finding = finding_for(inspection, subject);
    if (finding->place_count == MOST_PLACES) {
        return false;
    }
    *ARRAY_PUSH(finding->places, finding->place_count) = cell;
    return true;
}

void inspection_note(struct inspection *inspection, struct fault fault, const char *format, ...)
{
    struct finding *finding = finding_for(inspection, fault.subject);
    finding->count += MAX(fault.count, 1);
    if (fault.has_cell) {
        inspection_add_place(inspection, fault.subject, fault.cell);
    }
    if (finding->message && cell_compare(fault.cell, finding->cell) >= 0) {
        return;
    }
    struct buffer raw = {0};
    struct buffer printable = {0};
    if (inspection->message) {
        buffer_add_text(&raw, inspection->message);
    } else {
        va_list arguments;
        va_start(arguments, format);
        buffer_vprintf(&raw, format, arguments);
        va_end(arguments);
    }
    text_add_printable(&printable, buffer_text(&raw));
    buffer_clear(&raw);

    free(finding->message);
    finding->message = buffer_take(&printable);
    finding->has_cell = fault.has_cell;
    finding->cell = fault.cell;
}

const struct object *inspection_next_object(struct inspection *inspection, size_t *at)
{
    if (*at >= inspection->level->objects.count || !may_continue(&inspection->cancel, WORK_STEP)) {
        return NULL;
    }
    return level_object_at(inspection->level, (*at)++);
}

bool inspection_file_is_missing(struct inspection *inspection, const char *path)
{
    enum { PRESENT = 1, ABSENT, WORK_DISK = 64 };
    const uint64_t key = digest_text(0, path);
    if (!table_get(&inspection->presences, key) && may_continue(&inspection->cancel, WORK_DISK)) {
        table_set(&inspection->presences, key, file_exists(path) ? PRESENT : ABSENT);
    }
    return table_get(&inspection->presences, key) == ABSENT;
}

void inspection_end(struct inspection *inspection)
{
    if (inspection->roles) {
        keys_clear(&inspection->roles->spawns);
        keys_clear(&inspection->roles->goals);
        keys_clear(&inspection->roles->hazards);
    }
    if (inspection->solids) {
        solids_clear(inspection->solids);
    }
    free(inspection->solids);
    free(inspection->roles);
    rooms_free(inspection->rooms);
    free(inspection->usage);
    table_clear(&inspection->presences);
}
