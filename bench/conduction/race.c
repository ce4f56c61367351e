/* examples/conduction beside its twins. A run is the whole solve on the host's clock, and Ferry's
 * includes recording its graph. */
#include "../../examples/conduction/problem.h"
#include "../parts.h"
#include "../peers/conduction.h"

#include "terminal/table.h"

#include <math.h>
#include <stdio.h>

enum { MOST_ENTRANTS = 3 };
static const double patience = 1;

typedef struct {
    ferry_index side;
    long steps;
    double rate, min_speed;
} setting;

typedef struct {
    const char *name;
    plate_solver *advance;
    int test_interval; /* 0 for the example's */
} solver;

typedef struct {
    setting of;
    plate on;
    double *first;          /* the temperatures to start from, on the device */
    double *answer, *found; /* on the host */
} race;

typedef struct {
    const race *in;
    solver with;
    long iterations;
} runner;

static ferry_status run(void *state)
{
    runner *one = state;
    plate on = one->in->on;
    if (one->with.test_interval)
        on.test_interval = one->with.test_interval;
    one->iterations = 0;
    FERRY_TRY(ferry_copy(on.queue, on.u, one->in->first, field_bytes(on.width)));
    return one->with.advance(&on, one->in->of.steps, &one->iterations);
}

/* All stop at the same residual, but not at the same iterate. */
static ferry_status check(void *state)
{
    const race *r = state;
    const ferry_index width = r->on.width;
    FERRY_TRY(ferry_copy(r->on.queue, r->found, r->on.u, field_bytes(width)));
    for (ferry_index i = 1; i < width - 1; i++)
        for (ferry_index at = i * width + 1; at < (i + 1) * width - 1; at++)
            FERRY_TRY(require_close("a temperature", r->found[at], r->answer[at], 1e-5));
    return FERRY_OK;
}

static ferry_status prepare(race *r)
{
    ferry_queue *queue = r->on.queue;
    const ferry_index width = r->of.side + 2;
    FERRY_TRY(FERRY_NEW_IN(queue, FERRY_HOST_MEMORY, &r->answer, width * width));
    FERRY_TRY(FERRY_NEW_IN(queue, FERRY_HOST_MEMORY, &r->found, width * width));
    double *conductivity = r->answer, *temperature = r->found;
    set_problem(width, conductivity, temperature);
    FERRY_TRY(plate_create(queue, width, r->of.rate, conductivity, temperature, &r->on));
    FERRY_TRY(FERRY_NEW(queue, &r->first, width * width));
    return ferry_copy(queue, r->first, temperature, field_bytes(width));
}

static void print_race(const race *r, const entrant *entrants, int count)
{
    static const table form = {4,
                               {{"", 38, ALIGN_LEFT},
                                {"time", 10, ALIGN_RIGHT},
                                {"iterations", 0, ALIGN_RIGHT},
                                {"an iteration", 0, ALIGN_RIGHT}}};
    printf("  %d by %d cells, %ld steps, dt / dx^2 = %g; Ferry tests every %d iterations\n",
           (int)r->of.side, (int)r->of.side, r->of.steps, r->of.rate, r->on.test_interval);
    print_titles(&form);
    for (const entrant *one = entrants; one < entrants + count; one++) {
        long iterations = ((const runner *)one->state)->iterations;
        PRINT_ROW(&form, one->who.name, format_text("%.2f ms", 1e3 * one->median).text,
                  format_text("%ld", iterations).text,
                  format_text("%.2f us", 1e6 * one->median / (double)iterations).text);
    }
    for (int k = 1; k < count; k++)
        report_ratio(format_text("speed over %s:", entrants[k].who.name).text,
                     entrants[k].median / entrants[0].median, r->of.min_speed);
}

static ferry_status run_race(race *r, const solver *twins, int twin_count)
{
    FERRY_TRY(prepare(r));
    runner runners[MOST_ENTRANTS];
    entrant entrants[MOST_ENTRANTS];
    const int count = 1 + twin_count;
    for (int k = 0; k < count; k++) {
        runners[k] = (runner){r, k ? twins[k - 1] : (solver){"Ferry", plate_advance, 0}, 0};
        entrants[k] = (entrant){.who = {runners[k].with.name, run, NULL}, .state = &runners[k]};
    }
    FERRY_TRY(run(&runners[twin_count]));
    FERRY_TRY(ferry_copy(r->on.queue, r->answer, r->on.u, field_bytes(r->on.width)));
    const comparison what = {.name = "conduction",
                             .queue = r->on.queue,
                             .state = r,
                             .check = check,
                             .on_host_clock = true};
    FERRY_TRY(time_entrants(&what, entrants, count, patience));
    print_race(r, entrants, count);
    return FERRY_OK;
}

static ferry_status race_at(ferry_queue *queue, setting of, const solver *twins, int twin_count)
{
    race r = {.of = of, .on.queue = queue};
    ferry_status status = run_race(&r, twins, twin_count);
    plate_destroy(&r.on);
    ferry_free(queue, r.first);
    ferry_free(queue, r.answer);
    ferry_free(queue, r.found);
    return status;
}

/* Fewer and shorter steps than a GPU's, so that two cores finish soon. */
static ferry_status against_openmp(ferry_queue *queue)
{
    const solver twin = {"OpenMP, testing every iteration", IN_PASS_OF(queue, openmp_advance), 1};
    FERRY_TRY(race_at(queue, (setting){512, 2, 10, 1}, &twin, 1));
    return race_at(queue, (setting){2000, 1, 0.25, 1}, &twin, 1);
}

#if HAS_CUDA_PEERS
static ferry_status against_cuda(ferry_queue *queue)
{
    const solver twins[] = {{"CUDA, testing every iteration", cuda_advance, 1},
                            {"CUDA, testing as seldom as Ferry", cuda_advance, 0}};
    FERRY_TRY(race_at(queue, (setting){512, 10, 10, 1.5}, twins, 2));
    return race_at(queue, (setting){2000, 3, 10, 1}, twins, 2);
}
#endif

ferry_status bench_conduction(void)
{
    FERRY_TRY(on_device("openmp", against_openmp));
    return ON_CUDA(against_cuda);
}
