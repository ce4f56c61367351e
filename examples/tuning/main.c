/* Tunes a transposition for the device in FERRY_DEVICE, and stores the best values.
 * Usage: tuning [SIDE] */
#include "transpose.h"

#include <ferry/ferry.h>
#include <ferry/tune.h>

#include <stdio.h>
#include <stdlib.h>

/* Floats tell this many places apart. */
enum { LARGEST_SIDE = 4096 };

typedef struct {
    ferry_queue *queue;
    ferry_index n;
    size_t bytes;
    float *in, *out, *on_host;
} job;

static ferry_status run(void *context)
{
    const job *j = context;
    return transpose(j->queue, j->n, j->in, j->out);
}

static ferry_status poison(void *context)
{
    const job *j = context;
    const float wrong = -1;
    return ferry_fill(j->queue, j->out, j->n * j->n, &wrong, sizeof wrong);
}

static ferry_status check(void *context)
{
    const job *j = context;
    FERRY_TRY(ferry_copy(j->queue, j->on_host, j->out, j->bytes));
    for (ferry_index row = 0; row < j->n; row++)
        for (ferry_index column = 0; column < j->n; column++)
            if (j->on_host[row * j->n + column] != (float)(column * j->n + row))
                return ferry_fail(FERRY_ERROR_KERNEL, "row %d is wrong", (int)row);
    return FERRY_OK;
}

static void report(void *context, const ferry_candidate *candidate)
{
    (void)context;
    for (int k = 0; k < candidate->choice_count; k++)
        printf("%s=%d ", candidate->choices[k].tunable, candidate->choices[k].value);
    if (candidate->failure)
        printf("is discarded: %s\n", candidate->failure);
    else
        printf("takes %.1f us\n", 1e6 * candidate->seconds);
}

static ferry_status tune(job *j)
{
    FERRY_TRY(ferry_open("auto", &j->queue));
    FERRY_TRY(FERRY_NEW(j->queue, &j->in, j->n * j->n));
    FERRY_TRY(FERRY_NEW(j->queue, &j->out, j->n * j->n));
    j->bytes = (size_t)(j->n * j->n) * sizeof(float);
    j->on_host = malloc(j->bytes);
    if (!j->on_host)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory");
    for (ferry_index at = 0; at < j->n * j->n; at++)
        j->on_host[at] = (float)at;
    FERRY_TRY(ferry_copy(j->queue, j->in, j->on_host, j->bytes));

    ferry_search search = {
        .seconds = 2, .run = run, .poison = poison, .check = check, .report = report, .context = j};
    if (ferry_tuning_file(NULL) != FERRY_OK) {
        fprintf(stderr, "tuning: nothing will be stored: %s\n", ferry_error());
        search.is_dry_run = true;
    }
    ferry_search_result found;
    FERRY_TRY(ferry_tune(j->queue, &search, &found));
    printf("%.1f us untuned and %.1f us tuned on %s: correct\n", 1e6 * found.untuned_seconds,
           1e6 * found.tuned_seconds, ferry_queue_device(j->queue)->name);
    return FERRY_OK;
}

int main(int argc, char **argv)
{
    char *end = NULL;
    job j = {.n = argc > 1 ? strtol(argv[1], &end, 10) : 150};
    if (argc > 2 || (end && *end) || j.n < 1 || j.n > LARGEST_SIDE) {
        fprintf(stderr, "usage: tuning [SIDE], from 1 to %d\n", LARGEST_SIDE);
        return 2;
    }
    ferry_status status = tune(&j);
    if (status != FERRY_OK)
        fprintf(stderr, "tuning: %s\n", ferry_error());
    free(j.on_host);
    if (j.queue) {
        ferry_free(j.queue, j.in);
        ferry_free(j.queue, j.out);
    }
    ferry_close(j.queue);
    return status != FERRY_OK;
}
