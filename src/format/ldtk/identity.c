#include "format/ldtk/identity.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "base/number.h"
#include "model/digest.h"
#include "model/residue.h"

/* Numbers from files stay below this, which leaves room above them for new objects. */
enum { LOW_NUMBERS = 0x40000000, HIGHEST_NUMBER = 0x7F000000 };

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
    uint32_t number = 0;
    number_scan_hex(&at, 8, &number);
    number = number <= HIGHEST_NUMBER ? number : number % LOW_NUMBERS;
    for (uint64_t hash = tree_hash_text(iid); number == 0 || ldtk_ids_iid(ids, number); hash++) {
        number = (uint32_t)(hash_number(hash) % LOW_NUMBERS);
    }
    return number;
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

static char *invent_iid(const struct object *object, const char *level_iid,
                        const struct table *taken)
{
    uint64_t hash = digest_text(tree_hash_text(level_iid), object->kind->name);
    hash = object->file_id != NO_FILE_ID ? digest_number(hash, (uint64_t)object->file_id)
                                         : digest_number(hash, object->order);
    for (hash = hash_number(digest_point(hash, object->position));; hash = hash_number(hash + 1)) {
        const int64_t start =
            object->file_id > 0 ? object->file_id : (int64_t)((hash >> 32) % LOW_NUMBERS);
        char *iid = format_iid((uint32_t)start, hash);
        if (!table_get(taken, tree_hash_text(iid))) {
            return iid;
        }
        free(iid);
    }
}

/* A copy has its original's residue too, so an object's right to that iid may be weaker. */
enum claim { CLAIM_ORIGINAL, CLAIM_MOVED, CLAIM_NONE };

static const char *iid_as_read(const struct object *object)
{
    return value_as_text(residue_get(&object->residue, LDTK_STYLE, "iid"), "");
}

static enum claim claim_of(const struct object *object, const struct ldtk_ids *old)
{
    if (object->file_id == NO_FILE_ID) {
        return ldtk_ids_number(old, iid_as_read(object)) ? CLAIM_MOVED : CLAIM_NONE;
    }
    const int64_t number = value_as_int(residue_get(&object->residue, LDTK_STYLE, "id"), 0);
    return number == object->file_id && *iid_as_read(object) ? CLAIM_ORIGINAL : CLAIM_NONE;
}

struct texts ldtk_choose_iids(const struct level *level, const struct keys *keys,
                              const char *level_iid, const struct ldtk_ids *old, bool is_duplicate,
                              struct ldtk_ids *ids)
{
    struct texts iids = {memory_new(keys->count, sizeof *iids.items), keys->count};
    struct table taken = {0};
    for (int claim = is_duplicate ? CLAIM_NONE : CLAIM_ORIGINAL; claim <= CLAIM_NONE; claim++) {
        for (size_t i = 0; i < keys->count; i++) {
            const struct object *object = level_object(level, keys->items[i]);
            const char *own = iid_as_read(object);
            const bool keeps =
                (int)claim_of(object, old) == claim && !table_get(&taken, tree_hash_text(own));
            if (iids.items[i] || (claim != CLAIM_NONE && !keeps)) {
                continue;
            }
            iids.items[i] =
                claim == CLAIM_NONE ? invent_iid(object, level_iid, &taken) : text_copy(own);
            table_set(&taken, tree_hash_text(iids.items[i]), 1);
            if (object->file_id > 0 && object->file_id <= INT32_MAX) {
                add_pair(ids, iids.items[i], (uint32_t)object->file_id);
            }
        }
    }
    table_clear(&taken);
    return iids;
}
