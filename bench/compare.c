#include "compare.h"

#include "measure.h"

#include <math.h>
#include <stdio.h>

enum { ROUNDS = 21 };

typedef struct {
    contender who;
    double seconds[ROUNDS];
} entry;

static ferry_status run_checked(const comparison *what, const contender *who)
{
    step *check = who->check ? who->check : what->check;
    if (what->poison)
        FERRY_TRY(what->poison(what->state));
    ferry_status status = who->run(what->state);
    if (status == FERRY_OK)
        status = ferry_wait(what->queue);
    if (status == FERRY_OK && check)
        status = check(what->state);
    return status ? ferry_fail(status, "%s, %s: %s", what->name, who->name, ferry_error())
                  : FERRY_OK;
}

/* An untimed run goes first, so that a GPU is busy while the timed one is queued. */
static ferry_status time_run(const comparison *what, step *run, ferry_event *start,
                             ferry_event *stop, double *seconds)
{
    FERRY_TRY(run(what->state));
    FERRY_TRY(ferry_event_record(what->queue, start));
    FERRY_TRY(run(what->state));
    FERRY_TRY(ferry_event_record(what->queue, stop));
    return ferry_event_seconds(start, stop, seconds);
}

/* Contenders take turns, so that a slow spell of the machine falls on all alike. */
static ferry_status time_all(const comparison *what, entry *entries, int count)
{
    ferry_event *start = NULL, *stop = NULL;
    ferry_status status = ferry_event_create(what->queue, &start);
    if (status == FERRY_OK)
        status = ferry_event_create(what->queue, &stop);
    for (int turn = 0; status == FERRY_OK && turn < ROUNDS * count; turn++) {
        entry *next = &entries[turn % count];
        status = time_run(what, next->who.run, start, stop, &next->seconds[turn / count]);
    }
    ferry_event_destroy(start);
    ferry_event_destroy(stop);
    return status;
}

static double print_median(const comparison *what, entry *timed)
{
    sort_reals(timed->seconds, ROUNDS);
    double median = timed->seconds[ROUNDS / 2];
    printf("    %-32s %12.2f us", timed->who.name, 1e6 * median / fmax(what->repeats, 1));
    if (what->bytes > 0)
        printf(" %9.1f GB/s", 1e-9 * what->bytes / median);
    putchar('\n');
    return median;
}

static const char *verdict(bool met)
{
    return met ? "met" : "SHORT";
}

ferry_status compare(const comparison *what)
{
    entry entries[1 + MAX_PEERS] = {{.who = {"Ferry", what->ours, NULL}}};
    int count = 1;
    for (; count <= MAX_PEERS && what->peers[count - 1].run; count++)
        entries[count].who = what->peers[count - 1];
    for (int k = 0; k < count; k++)
        FERRY_TRY(run_checked(what, &entries[k].who));
    FERRY_TRY(time_all(what, entries, count));
    for (int k = 0; k < count; k++)
        FERRY_TRY(run_checked(what, &entries[k].who));

    printf("  %s\n", what->name);
    double ours = print_median(what, &entries[0]), best = INFINITY;
    for (int k = 1; k < count; k++)
        best = fmin(best, print_median(what, &entries[k]));
    if (what->max_time > 0)
        printf("    time ratio %.3f, target at most %.2f: %s\n", ours / best, what->max_time,
               verdict(ours / best <= what->max_time));
    else
        printf("    speed ratio %.3f, target at least %.2f: %s\n", best / ours, what->min_speed,
               verdict(best / ours >= what->min_speed));
    return FERRY_OK;
}

void report_seconds(const char *name, double seconds, double max_seconds)
{
    printf("  %s\n    %.2f s, target at most %.2f s: %s\n", name, seconds, max_seconds,
           verdict(seconds <= max_seconds));
}

void report_ratio(const char *name, double ratio, double min_ratio)
{
    printf("    %s %.3f, target at least %.2f: %s\n", name, ratio, min_ratio,
           verdict(ratio >= min_ratio));
}

ferry_status on_device(const char *name, ferry_status (*part)(ferry_queue *queue))
{
    ferry_queue *queue;
    ferry_status status = ferry_open(name, &queue);
    if (status == FERRY_ERROR_NO_DEVICE) {
        printf("skipped: %s\n", ferry_error());
        return FERRY_OK;
    }
    FERRY_TRY(status);
    const ferry_device *device = ferry_queue_device(queue);
    printf("%s: %s, %d units, %s, %s\n", device->name, device->model, device->compute_units,
           device->target, device->driver);
    status = part(queue);
    ferry_status closed = ferry_close(queue);
    return status ? status : closed;
}

ferry_status require_close(const char *what, double got, double expected, double tolerance)
{
    if (fabs(got - expected) <= tolerance * fabs(expected))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_KERNEL, "%s is %.17g, not %.17g", what, got, expected);
}
