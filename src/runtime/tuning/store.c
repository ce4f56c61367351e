#include "runtime/tuning/store.h"

#include "runtime/cache.h"
#include "runtime/forks.h"
#include "runtime/status.h"

#include <ferry/tune.h>

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { BUCKET_COUNT = 1024 };

/* Lists only grow, and a record hides the older ones of its key. */
typedef struct entry {
    const struct entry *next;
    tuning_record record;
    char names[];
} entry;

static const entry *buckets[BUCKET_COUNT];
static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;

static pthread_once_t loading = PTHREAD_ONCE_INIT;
static char file_path[PATH_MAX]; /* empty if there is to be no file */
static bool is_in_cache;
static ferry_status file_status;
static char file_problem[PATH_MAX + 256];

static void reclaim_lock(void)
{
    ferry_reclaim_lock(&adding);
}

IN_FORKED_CHILD(reclaim_lock);

static const entry **bucket_of(const tuning_key *key)
{
    size_t hash = (size_t)__builtin_ctzll((uint64_t)key->size_class);
    for (const char *letter = key->kernel; *letter; letter++)
        hash = 33 * hash + (unsigned char)*letter;
    return &buckets[hash % BUCKET_COUNT];
}

static const char *copy_name(char **room, const char *name)
{
    const char *copy = *room;
    *room = stpcpy(*room, name) + 1;
    return copy;
}

static ferry_status remember(const tuning_record *record)
{
    const tuning_key *key = &record->key;
    entry *added = malloc(sizeof *added + strlen(key->device) + strlen(key->kernel) +
                          strlen(key->tunable) + 3);
    if (!added)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for tuned values");
    char *room = added->names;
    added->record = *record;
    added->record.key.device = copy_name(&room, key->device);
    added->record.key.kernel = copy_name(&room, key->kernel);
    added->record.key.tunable = copy_name(&room, key->tunable);
    const entry **bucket = bucket_of(key);
    pthread_mutex_lock(&adding);
    added->next = *bucket;
    __atomic_store_n(bucket, added, __ATOMIC_RELEASE);
    pthread_mutex_unlock(&adding);
    return FERRY_OK;
}

static ferry_status choose_path(void)
{
    const char *named = secure_getenv("FERRY_TUNING");
    if (!named || !*named) {
        is_in_cache = ferry_cache_path("tuning.txt", file_path);
        if (!is_in_cache)
            *file_path = '\0';
    } else if (strlen(named) >= sizeof file_path) {
        return ferry_fail(FERRY_ERROR_FILE, "FERRY_TUNING: the name is too long");
    } else if (strcasecmp(named, "off") != 0) {
        memcpy(file_path, named, strlen(named) + 1);
    }
    return FERRY_OK;
}

/* A file that the user names is the user's to vouch for. */
static ferry_status require_trusted_folder(void)
{
    return is_in_cache ? ferry_require_trusted_cache() : FERRY_OK;
}

static ferry_status read_file(void)
{
    FERRY_TRY(choose_path());
    FERRY_TRY(require_trusted_folder());
    return *file_path ? ferry_read_tuning_file(file_path, remember) : FERRY_OK;
}

static void forget_all(void)
{
    for (const entry **bucket = buckets; bucket < buckets + BUCKET_COUNT; bucket++) {
        while (*bucket) {
            const entry *first = *bucket;
            *bucket = first->next;
            free((void *)first);
        }
    }
}

/* It runs inside ferry_tuned, which must leave the thread's message alone. */
static void load(void)
{
    char earlier_message[FERRY_MESSAGE_BYTES];
    snprintf(earlier_message, sizeof earlier_message, "%s", ferry_error());
    file_status = read_file();
    if (file_status == FERRY_OK)
        return;
    forget_all();
    snprintf(file_problem, sizeof file_problem, "%s", ferry_error());
    ferry_fail(FERRY_OK, "%s", earlier_message);
}

ferry_status ferry_tuning_file(const char **path)
{
    pthread_once(&loading, load);
    if (path)
        *path = *file_path ? file_path : NULL;
    return file_status == FERRY_OK ? FERRY_OK : ferry_fail(file_status, "%s", file_problem);
}

static const entry *find(const tuning_key *key)
{
    pthread_once(&loading, load);
    const entry *found = __atomic_load_n(bucket_of(key), __ATOMIC_ACQUIRE);
    while (found && !ferry_same_tuning_key(&found->record.key, key))
        found = found->next;
    return found;
}

bool ferry_find_stored(const tuning_key *key, int *value)
{
    const entry *found = find(key);
    if (!found || !found->record.is_set)
        return false;
    *value = found->record.value;
    return true;
}

ferry_status ferry_store(const tuning_record *records, int count, bool writes_file)
{
    pthread_once(&loading, load);
    for (const tuning_record *each = records; each < records + count; each++) {
        const entry *known = find(&each->key);
        if (!known || known->record.is_set != each->is_set || known->record.value != each->value)
            FERRY_TRY(remember(each));
    }
    if (!writes_file || !*file_path)
        return FERRY_OK;
    ferry_make_folders_above(file_path);
    FERRY_TRY(require_trusted_folder());
    return ferry_update_tuning_file(file_path, records, count);
}
