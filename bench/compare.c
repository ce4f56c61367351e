#include "compare.h"

#include "harness/measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_ROUNDS = 3 };

static ferry_status run_checked(const comparison *what, const entrant *one)
{
    const contender *who = &one->who;
    step *check = who->check ? who->check : what->check;
    if (what->poison)
        FERRY_TRY(what->poison(what->state));
    ferry_status status = who->run(one->state);
    if (status == FERRY_OK)
        status = ferry_wait(what->queue);
    if (status == FERRY_OK && check)
        status = check(what->state);
    return status ? ferry_fail(status, "%s, %s: %s", what->name, who->name, ferry_error())
                  : FERRY_OK;
}

static ferry_status warm_up(ferry_queue *queue, const entrant *one)
{
    if (ferry_queue_device(queue)->device_class != FERRY_GPU)
        return FERRY_OK;
    for (double end = clock_seconds() + warm_up_seconds; clock_seconds() < end;) {
        FERRY_TRY(one->who.run(one->state));
        FERRY_TRY(ferry_wait(queue));
    }
    return FERRY_OK;
}

/* An untimed run goes first, so that a GPU is busy while the timed one is queued. */
static ferry_status time_run(ferry_queue *queue, entrant *one, ferry_event *start,
                             ferry_event *stop)
{
    FERRY_TRY(one->who.run(one->state));
    FERRY_TRY(ferry_event_record(queue, start));
    FERRY_TRY(one->who.run(one->state));
    FERRY_TRY(ferry_event_record(queue, stop));
    return ferry_event_seconds(start, stop, &one->seconds[one->runs++]);
}

static bool has_run_enough(const entrant *one, double patience)
{
    double spent = 0;
    for (int run = 0; run < one->runs; run++)
        spent += one->seconds[run];
    return patience > 0 && one->runs >= FEWEST_ROUNDS && spent > patience;
}

/* Contenders take turns, so that a slow spell of the machine falls on all alike. */
static ferry_status time_all(ferry_queue *queue, entrant *entrants, int count, double patience)
{
    ferry_event *start = NULL, *stop = NULL;
    ferry_status status = ferry_event_create(queue, &start);
    if (status == FERRY_OK)
        status = ferry_event_create(queue, &stop);
    for (int turn = 0; status == FERRY_OK && turn < ROUNDS * count; turn++)
        if (!has_run_enough(&entrants[turn % count], patience))
            status = time_run(queue, &entrants[turn % count], start, stop);
    ferry_event_destroy(start);
    ferry_event_destroy(stop);
    return status;
}

ferry_status time_entrants(const comparison *what, entrant *entrants, int count, double patience)
{
    for (int k = 0; k < count; k++)
        FERRY_TRY(run_checked(what, &entrants[k]));
    FERRY_TRY(warm_up(what->queue, &entrants[0]));
    FERRY_TRY(time_all(what->queue, entrants, count, patience));
    for (entrant *one = entrants; one < entrants + count; one++) {
        FERRY_TRY(run_checked(what, one));
        sort_reals(one->seconds, one->runs);
        one->median = one->seconds[one->runs / 2];
    }
    return FERRY_OK;
}

static double print_median(const comparison *what, const entrant *timed)
{
    double median = timed->median;
    printf("    %-32s %12.2f us", timed->who.name, 1e6 * median / fmax(what->repeats, 1));
    if (what->bytes > 0)
        printf(" %9.1f GB/s", 1e-9 * what->bytes / median);
    putchar('\n');
    return median;
}

const char *verdict(bool met)
{
    return met ? "met" : "SHORT";
}

ferry_status compare(const comparison *what)
{
    entrant entries[1 + MAX_PEERS] = {{.who = {"Ferry", what->ours, NULL}, .state = what->state}};
    int count = 1;
    for (; count <= MAX_PEERS && what->peers[count - 1].run; count++)
        entries[count] = (entrant){.who = what->peers[count - 1], .state = what->state};
    FERRY_TRY(time_entrants(what, entries, count, 0));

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

ferry_status on_device(const char *backend, ferry_status (*part)(ferry_queue *queue))
{
    const char *name = backend, *chosen = getenv("FERRY_DEVICE");
    if (chosen && *chosen) {
        const ferry_device *only;
        FERRY_TRY(ferry_find_device("auto", &only));
        if (strcmp(only->backend, backend) != 0) {
            printf("skipped on %s: FERRY_DEVICE is %s\n", backend, chosen);
            return FERRY_OK;
        }
        name = only->name;
    }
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
