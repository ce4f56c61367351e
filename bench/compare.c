#include "compare.h"

#include "harness/timing.h"
#include "terminal/table.h"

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

static ferry_status warm_up(const target *on, const entrant *one)
{
    const trial what = {.steps.launch = one->who.run, .state = one->state};
    measurement unused;
    for (double end = clock_seconds() + warm_up_seconds; clock_seconds() < end;)
        FERRY_TRY(time_trial(on, &what, 1, &unused));
    return FERRY_OK;
}

static ferry_status time_on_host(ferry_queue *queue, const trial *what, measurement *turn)
{
    if (what->steps.reset)
        FERRY_TRY(what->steps.reset(what->state));
    FERRY_TRY(ferry_wait(queue));
    double begun = clock_seconds();
    FERRY_TRY(what->steps.launch(what->state));
    FERRY_TRY(ferry_wait(queue));
    turn->median = clock_seconds() - begun;
    return FERRY_OK;
}

static ferry_status time_turn(const target *on, entrant *one, race_rules rules)
{
    double spent = 0;
    for (int run = 0; run < one->runs; run++)
        spent += one->seconds[run];
    if (rules.patience > 0 && one->runs >= FEWEST_ROUNDS && spent > rules.patience)
        return FERRY_OK;
    const trial what = {
        .steps = {.reset = rules.starts_cold ? NULL : one->who.run, .launch = one->who.run},
        .state = one->state};
    measurement turn;
    FERRY_TRY(rules.on_host_clock ? time_on_host(on->queue, &what, &turn)
                                  : time_trial(on, &what, 1, &turn));
    one->seconds[one->runs++] = turn.median;
    return FERRY_OK;
}

ferry_status time_in_turns(ferry_queue *queue, entrant *entrants, int count, race_rules rules)
{
    const target on = {.device = ferry_queue_device(queue), .queue = queue};
    if (on.device->device_class == FERRY_GPU)
        FERRY_TRY(warm_up(&on, entrants));
    for (int turn = 0; turn < rules.rounds * count; turn++)
        FERRY_TRY(time_turn(&on, &entrants[turn % count], rules));
    for (entrant *one = entrants; one < entrants + count; one++) {
        sort_reals(one->seconds, (size_t)one->runs);
        one->median = one->seconds[one->runs / 2];
    }
    return FERRY_OK;
}

ferry_status time_entrants(const comparison *what, entrant *entrants, int count, double patience)
{
    for (int k = 0; k < count; k++)
        FERRY_TRY(run_checked(what, &entrants[k]));
    FERRY_TRY(time_in_turns(what->queue, entrants, count,
                            (race_rules){.rounds = ROUNDS,
                                         .patience = patience,
                                         .on_host_clock = what->on_host_clock}));
    for (int k = 0; k < count; k++)
        FERRY_TRY(run_checked(what, &entrants[k]));
    return FERRY_OK;
}

static double print_median(const comparison *what, const entrant *timed)
{
    double median = timed->median;
    static const table form = {
        4, {{"", 32, ALIGN_LEFT}, {"", 14, ALIGN_RIGHT}, {"", 13, ALIGN_RIGHT}}};
    PRINT_ROW(&form, timed->who.name,
              format_text("%.2f us", 1e6 * median / fmax(what->repeats, 1)).text,
              what->bytes > 0 ? format_bandwidth(what->bytes / median).text : "");
    return median;
}

const char *verdict(bool met)
{
    return met ? "met" : "SHORT";
}

ferry_status compare(const comparison *what)
{
    entrant entries[2 + MAX_PEERS] = {{.who = {"Ferry", what->ours, NULL}, .state = what->state}};
    int count = 1;
    for (; count <= MAX_PEERS && what->peers[count - 1].run; count++)
        entries[count] = (entrant){.who = what->peers[count - 1], .state = what->state};
    entries[count] = (entrant){.who = what->aside, .state = what->state};
    FERRY_TRY(time_entrants(what, entries, count + (what->aside.run != NULL), what->patience));

    printf("  %s\n", what->name);
    double ours = print_median(what, &entries[0]), best = INFINITY;
    for (int k = 1; k < count; k++)
        best = fmin(best, print_median(what, &entries[k]));
    if (what->aside.run)
        print_median(what, &entries[count]);
    if (what->speed)
        *what->speed = best / ours;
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

void add_ratio(ratios *all, double ratio)
{
    all->log_sum += log(ratio);
    all->lowest = all->count++ ? fmin(all->lowest, ratio) : ratio;
}

double geometric_mean(ratios all)
{
    return exp(all.log_sum / all.count);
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
