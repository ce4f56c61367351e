/* Files that Ferry wrote itself: the tuning file, entries of the kernel cache, and results. */
#include "fuzz.h"

#include "results/job.h"
#include "results/saved.h"
#include "runtime/cache.h"
#include "runtime/tuning/file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const tuning_record added = {{"cpu", "added", "width", 64}, true, -5};
static FILE *listing;

static ferry_status list_record(const tuning_record *record)
{
    const tuning_key *key = &record->key;
    REQUIRE(key->size_class == ferry_size_class(key->size_class));
    if (!ferry_same_tuning_key(key, &added.key))
        fprintf(listing, "%s|%s|%lld|%s|%d|%d\n", key->device, key->kernel,
                (long long)key->size_class, key->tunable, record->is_set, record->value);
    return FERRY_OK;
}

/* The records but for the added one, or NULL if the file is damaged. */
static char *other_records(const char *path)
{
    char *text = NULL;
    size_t size;
    listing = open_memstream(&text, &size);
    bool is_good = succeeded(ferry_read_tuning_file(path, list_record));
    REQUIRE(fclose(listing) == 0 && (is_good || size == 0));
    if (is_good)
        return text;
    free(text);
    return NULL;
}

/* An update keeps the other records, and leaves a damaged file as it is. */
static void fuzz_tuning(const char *text, size_t size)
{
    const char *path = scratch_file("tuning", text, size);
    char *before = other_records(path);
    REQUIRE(succeeded(ferry_update_tuning_file(path, &added, 1)) == (before != NULL));
    size_t new_size = 0;
    char *after = before ? other_records(path) : contents_of(path, &new_size);
    REQUIRE(before ? after && !strcmp(before, after)
                   : new_size == size && !memcmp(text, after, size));
    free(before);
    free(after);
}

static const cache_key entry_key = {1, 2};
static const char machine_code[] = "machine code";

static const char *entry_path(char path[PATH_MAX])
{
    setenv("FERRY_CACHE_DIR", scratch_path("cache"), true);
    REQUIRE(ferry_cache_path("00000000000000020000000000000001.bin", path));
    return path;
}

/* The entry is the input. No mutation can keep up with its hash, so only the seed's code passes. */
static void fuzz_cache(const char *bytes, size_t size)
{
    char path[PATH_MAX];
    ferry_make_folders_above(entry_path(path));
    REQUIRE(rename(scratch_file("entry", bytes, size), path) == 0);
    ferry_image image = {0};
    REQUIRE(ferry_cache_read(entry_key, size % 2 ? "compiler" : NULL, &image) == FERRY_OK);
    REQUIRE(!image.data ||
            (image.bytes == sizeof machine_code && !memcmp(image.data, machine_code, image.bytes)));
    free(image.data);

    const ferry_target gpu = {"sm_90", "", NULL};
    cache_key key = ferry_cache_key(&gpu, bytes), of_nothing = ferry_cache_key(&gpu, "");
    REQUIRE(!*bytes == (key.low == of_nothing.low && key.high == of_nothing.high));
}

static void plant_entry(void)
{
    char path[PATH_MAX];
    entry_path(path);
    REQUIRE(ferry_cache_write(entry_key, "compiler",
                              &(ferry_image){(void *)machine_code, sizeof machine_code}) ==
            FERRY_OK);
    plant_file(path);
}

static void fuzz_results(const char *text, size_t size)
{
    saved_document document;
    bool is_good = succeeded(saved_read(scratch_file("results.json", text, size), &document));
    for (size_t k = 0; is_good && k < document.result_count; k++) {
        const saved_result *result = &document.results[k], *first = document.results;
        REQUIRE(result->on && !strcmp(result->on->name, result->device));
        REQUIRE(isfinite(saved_rate(result, result->bytes)) && saved_work(result) > 0);
        REQUIRE((saved_order_cases(first, result) > 0) == (saved_order_cases(result, first) < 0));
        (void)saved_describe_job(result);
    }
    saved_free(&document);
}

const fuzz_target store_targets[] = {
    {"tuning", 1500, fuzz_tuning,
     SEEDS("ferry-tuning 1\n# note\ncpu | gemm | 1024 | tile | 32\n\ncpu|added|64|width|default\n",
           "\xef\xbb\xbf"
           "ferry-tuning 1\r\nferry-tuning 1\r\na\t| b | 1 | c | -7"),
     NULL},
    {"cache", 1500, fuzz_cache, SEEDS("#line 1 \"a/b.c\"\nint x;\n"), plant_entry},
    {"results", 1000, fuzz_results,
     SEEDS("{\"format\": 1, \"machine\": {\"host\": \"h\", \"cores\": 2, \"devices\": [{\"name\": "
           "\"cpu\", \"class\": \"cpu\", \"ceiling\": {\"read\": 1e9}, \"levels\": []}]}, "
           "\"results\": [{\"workload\": \"spmv\", \"case\": \"a\", \"device\": \"cpu\", "
           "\"variant\": \"auto\", \"verified\": true, \"runs\": 3, \"bytes\": 96, \"flops\": 8, "
           "\"seconds\": {\"min\": 1e-6, \"median\": 2e-6, \"max\": 3e-6}, \"details\": "
           "{\"rows\": 4, \"type\": \"f64\"}}], \"skipped\": [{\"workload\": \"peak\", \"case\": "
           "\"f64\", \"device\": \"gpu\", \"variant\": \"\", \"reason\": \"none\"}]}"),
     NULL},
    {0},
};
