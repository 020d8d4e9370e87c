#include "format/ldtk/identity.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "base/number.h"
#include "model/digest.h"
#include "model/residue.h"

/* Numbers from files stay below this, which leaves room above them for new objects. */
enum { LOW_NUMBERS = 0x40000000, HIGHEST_NUMBER = 0x7F000000 };

/* Where the text of a UUID has the digit of its version. */
enum { VERSION_OFFSET = 14 };

/*
 * Maps the hash of an iid to the number that it was last saved with in this run. An entity that is
 * linked to after its first save gets a number that its iid does not start with, and the file would
 * otherwise read back as different from the open level.
 */
static struct table saved_numbers;

void ldtk_ids_clear(struct ldtk_ids *ids)
{
    table_clear(&ids->numbers);
    table_clear(&ids->positions);
    texts_clear(&ids->iids);
}

uint32_t ldtk_ids_number(const struct ldtk_ids *ids, const char *iid)
{
    return *iid ? table_get(&ids->numbers, tree_hash_text(iid)) : 0;
}

const char *ldtk_ids_iid(const struct ldtk_ids *ids, int64_t number)
{
    const uint32_t position = table_get(&ids->positions, (uint64_t)number);
    return position > 0 ? ids->iids.items[position - 1] : NULL;
}

static void add_pair(struct ldtk_ids *ids, const char *iid, uint32_t number)
{
    texts_add(&ids->iids, iid);
    table_set(&ids->numbers, tree_hash_text(iid), number);
    table_set(&ids->positions, number, (uint32_t)ids->iids.count);
}

static uint32_t unused_number(const struct ldtk_ids *ids, const char *iid)
{
    const char *at = iid;
    uint32_t number = table_get(&saved_numbers, tree_hash_text(iid));
    if (number == 0) {
        number_scan_hex(&at, 8, &number);
        number = number <= HIGHEST_NUMBER ? number : number % LOW_NUMBERS;
    }
    for (uint64_t hash = tree_hash_text(iid); number == 0 || ldtk_ids_iid(ids, number); hash++) {
        number = (uint32_t)(hash_number(hash) % LOW_NUMBERS);
    }
    return number;
}

void ldtk_ids_add(struct ldtk_ids *ids, const char *iid)
{
    if (!ldtk_ids_number(ids, iid)) {
        add_pair(ids, iid, unused_number(ids, iid));
    }
}

void ldtk_ids_of_body(const struct value *body, struct ldtk_ids *out)
{
    FOR_ITEMS(instance, body, "layerInstances")
    {
        FOR_ITEMS(entity, instance, "entityInstances")
        {
            /* An entity without an iid of its own, as before LDtk 1.0, goes by its position. */
            char *stand_in = text_format("%08zx", out->iids.count + 1);
            const char *iid = tree_text(entity, "iid");
            iid = *iid && !ldtk_ids_number(out, iid) ? iid : stand_in;
            add_pair(out, iid, unused_number(out, iid));
            free(stand_in);
        }
    }
}

/* A UUID of version 8, which is the one for UUIDs that are made in a program's own way. */
static char *format_iid(uint32_t start, uint64_t hash)
{
    const uint64_t more = hash_number(hash + 1);
    return text_format("%08" PRIx32 "-%04" PRIx64 "-8%03" PRIx64 "-a%03" PRIx64 "-%012" PRIx64,
                       start, hash & 0xFFFF, hash >> 16 & 0xFFF, hash >> 28 & 0xFFF, more >> 16);
}

/* Constant while the program runs, and different in every run, so two branches share no new iid. */
static uint64_t seed_of_run(void)
{
    static uint64_t seed;
    if (seed == 0) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        const int64_t facts[] = {now.tv_sec, now.tv_nsec, getpid()};
        seed = hash_bytes(0, facts, sizeof facts);
    }
    return seed;
}

static struct value iid_of_hash(uint64_t hash)
{
    char *text = format_iid((uint32_t)(hash >> 32), hash);
    const struct value iid = value_text(text);
    free(text);
    return iid;
}

struct value ldtk_derived_iid(const char *parent, const char *name)
{
    return iid_of_hash(hash_number(digest_text(tree_hash_text(parent), name)));
}

struct value ldtk_unique_iid(void)
{
    static uint64_t count;
    count++;
    return iid_of_hash(hash_number(seed_of_run() + count));
}

/* What follows the number in an iid. */
static const char *ending_of(const char *iid)
{
    return iid + strcspn(iid, "-");
}

static bool was_made_by_wowed(const char *iid)
{
    return strlen(iid) > VERSION_OFFSET && iid[VERSION_OFFSET] == '8';
}

/* What the iids of one save are chosen from. */
struct chooser {
    const struct level *level;
    const struct ldtk_destination *destination;
    /* Of the old entities whose iids wowed made. Each gives an index among them, plus one. */
    struct table by_ending;
    struct table by_place;
};

/* A save cannot change the open level, so the ending depends only on what no edit changes. */
static char *invent_iid(const struct chooser *chooser, const struct object *object)
{
    uint64_t hash = digest_text(seed_of_run(), chooser->destination->level_iid);
    hash = hash_number(digest_number(digest_number(hash, chooser->level->id_space), object->order));
    const int64_t start =
        object->file_id > 0 ? object->file_id : (int64_t)((hash >> 32) % LOW_NUMBERS);
    return format_iid((uint32_t)start, hash);
}

static uint64_t digest_place(const char *kind, struct point pixel)
{
    return digest_point(digest_text(0, kind), pixel);
}

static void index_old_entities(struct chooser *chooser)
{
    const struct ldtk_destination *destination = chooser->destination;
    for (uint32_t i = 0; i < destination->entities->count; i++) {
        const struct value *entity = &destination->entities->items[i];
        const char *iid = destination->ids->iids.items[i];
        const struct cell pixel = tree_pair(entity, "px");
        if (was_made_by_wowed(iid)) {
            table_set(&chooser->by_ending, tree_hash_text(ending_of(iid)), i + 1);
            table_set(
                &chooser->by_place,
                digest_place(tree_text(entity, "__identifier"), (struct point){pixel.x, pixel.y}),
                i + 1);
        }
    }
}

static const char *old_iid(const struct chooser *chooser, const struct table *index, uint64_t key)
{
    const uint32_t position = table_get(index, key);
    return position > 0 ? chooser->destination->ids->iids.items[position - 1] : NULL;
}

/* The iid that an earlier save of this open level gave the object, or NULL. */
static const char *iid_as_saved(const struct chooser *chooser, const struct object *object)
{
    char *invented = invent_iid(chooser, object);
    const uint64_t ending = tree_hash_text(ending_of(invented));
    free(invented);
    return old_iid(chooser, &chooser->by_ending, ending);
}

/* The same for a save in another run, as before a recovery, which only the place can tell. */
static const char *iid_at_place(const struct chooser *chooser, const struct object *object)
{
    const struct layer *layer = level_layer(chooser->level, object->layer);
    const struct point pixel = point_difference(object->position, layer->offset);
    return old_iid(chooser, &chooser->by_place, digest_place(object->kind->name, pixel));
}

static const char *iid_as_read(const struct object *object)
{
    return value_as_text(residue_get(&object->residue, LDTK_STYLE, "iid"), "");
}

/* From the strongest. A copy has its original's residue too, so its right to that iid is weaker. */
enum claim { CLAIM_SAVED, CLAIM_ORIGINAL, CLAIM_MOVED, CLAIM_PLACE, CLAIM_COUNT };

/* NULL if the object has no such claim. */
static const char *claimed_iid(const struct chooser *chooser, const struct object *object,
                               enum claim claim)
{
    const char *own = chooser->destination->is_duplicate ? "" : iid_as_read(object);
    const int64_t number = value_as_int(residue_get(&object->residue, LDTK_STYLE, "id"), 0);
    switch (claim) {
    case CLAIM_SAVED:
        return iid_as_saved(chooser, object);
    case CLAIM_ORIGINAL:
        return *own && number == object->file_id ? own : NULL;
    case CLAIM_MOVED:
        return ldtk_ids_number(chooser->destination->ids, own) ? own : NULL;
    default:
        return iid_at_place(chooser, object);
    }
}

struct texts ldtk_choose_iids(const struct level *level, const struct keys *keys,
                              const struct ldtk_destination *destination, struct ldtk_ids *ids)
{
    struct texts iids = {memory_new(keys->count, sizeof *iids.items), keys->count};
    struct chooser chooser = {level, destination};
    struct table taken = {0};
    index_old_entities(&chooser);
    for (int claim = 0; claim < CLAIM_COUNT; claim++) {
        for (size_t i = 0; i < keys->count; i++) {
            const struct object *object = level_object(level, keys->items[i]);
            const char *iid =
                iids.items[i] ? NULL : claimed_iid(&chooser, object, (enum claim)claim);
            if (iid && table_increment(&taken, tree_hash_text(iid)) == 1) {
                iids.items[i] = text_copy(iid);
            }
        }
    }
    for (size_t i = 0; i < keys->count; i++) {
        const struct object *object = level_object(level, keys->items[i]);
        if (!iids.items[i]) {
            iids.items[i] = invent_iid(&chooser, object);
        }
        if (object->file_id > 0 && object->file_id <= INT32_MAX) {
            add_pair(ids, iids.items[i], (uint32_t)object->file_id);
            table_set(&saved_numbers, tree_hash_text(iids.items[i]), (uint32_t)object->file_id);
        }
    }
    table_clear(&taken);
    table_clear(&chooser.by_ending);
    table_clear(&chooser.by_place);
    return iids;
}
