/* The results of all files, by machine and device. */
#ifndef CLI_RESULTS_COLLECTION_H
#define CLI_RESULTS_COLLECTION_H

#include "job.h"
#include "saved.h"

/* More have rows in the tables, and no charts or columns. */
enum { MOST_PLATFORMS_SHOWN = 24 };

/* Files from one host that repeat none of each other's cases are one site. */
typedef struct {
    const saved_document *first;
    short_text name;
    json_t *cases; /* a set */
} site;

/* One device of one site. */
typedef struct {
    const site *at;
    saved_device device; /* with the ceilings of whichever file has them */
    short_text name;
    size_t counts[SAVED_SKIPPED + 1], noisy_count; /* of its results, by their check */
} platform;

typedef struct {
    const saved_result *result;
    const platform *on;
    double efficiency; /* set by a report */
} entry;

typedef struct {
    const saved_files *files;
    site *sites;
    const site **site_of_file;
    platform *platforms;
    entry *entries; /* in the order of the files */
    size_t site_count, platform_count, entry_count;
    entry **picked;            /* room for all, which each pick_entries() reuses */
    const struct fleet *fleet; /* that these sites are, or are the worst of; or NULL */
} collection;

/* Whatever the result, free_collection() must follow. */
ferry_status collect_results(const saved_files *files, collection *all);
void free_collection(collection *all);

size_t shown_platform_count(const collection *all);

typedef bool entry_test(const entry *each);
typedef int entry_order(const entry *a, const entry *b);

typedef struct {
    entry **at;
    size_t count;
} selection;

/* Those of a platform, or of all for NULL, that pass the test. Ties keep the order of the files, as
 * all do if `order` is NULL. */
selection pick_entries(const collection *all, const platform *on, entry_test *test,
                       entry_order *order);

/* Removes the first entries that `order` finds equal from `rest`, and returns them. */
selection take_group(selection *rest, entry_order *order);

/* By workload, name and job: the variants of one job are equal. */
int order_jobs(const entry *a, const entry *b);

static inline bool has_failed(const entry *each)
{
    return each->result->check == SAVED_FAILED;
}

/* Whether it is of the workload, and of one device alone. */
bool is_of(const entry *each, const char *workload);

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

#endif
