#include "runtime/profilers/timings.h"

#include "runtime/forks.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *label;
    const char *device;
    long calls;
    double seconds;
} row;

static row *rows;
static size_t row_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* A child reports its own launches. */
static void start_afresh(void)
{
    if (ferry_reclaim_lock(&lock)) {
        rows = NULL; /* they may have been moving */
        row_count = 0;
    }
    while (row_count > 0)
        free(rows[--row_count].label);
}

IN_FORKED_CHILD(start_afresh);

static row *row_for(const char *label, const char *device)
{
    for (size_t k = 0; k < row_count; k++) {
        if (rows[k].device == device && strcmp(rows[k].label, label) == 0)
            return &rows[k];
    }
    row *grown = reallocarray(rows, row_count + 1, sizeof *rows);
    if (!grown)
        return NULL;
    rows = grown;
    rows[row_count] = (row){strdup(label), device, 0, 0};
    return rows[row_count].label ? &rows[row_count++] : NULL;
}

void ferry_add_timing(const char *label, const char *device, double seconds)
{
    pthread_mutex_lock(&lock);
    row *found = row_for(label, device);
    if (found) {
        found->calls++;
        found->seconds += seconds;
    }
    pthread_mutex_unlock(&lock);
}

static int longest_first(const void *left, const void *right)
{
    double a = ((const row *)left)->seconds, b = ((const row *)right)->seconds;
    return (a < b) - (a > b);
}

void ferry_print_timings(void)
{
    pthread_mutex_lock(&lock);
    double total = 0;
    for (size_t k = 0; k < row_count; k++)
        total += rows[k].seconds;
    if (rows)
        qsort(rows, row_count, sizeof *rows, longest_first);
    fprintf(stderr, "Ferry's time by kernel\n%12s %7s %9s %12s  %-9s %s\n", "total ms", "share",
            "calls", "mean us", "device", "kernel");
    for (const row *each = rows; row_count && each < rows + row_count; each++)
        fprintf(stderr, "%12.3f %6.1f%% %9ld %12.2f  %-9s %s\n", 1e3 * each->seconds,
                total > 0 ? 100 * each->seconds / total : 0, each->calls,
                1e6 * each->seconds / (double)each->calls, each->device, each->label);
    pthread_mutex_unlock(&lock);
}
