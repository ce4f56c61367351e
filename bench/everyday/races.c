/* A user's first loops beside the same bodies in plain CUDA and OpenMP. */
#include "../parts.h"
#include "../peers/passes.h"
#include "problem.h"

#include "terminal/table.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TUNING_LAUNCHES = 200 };
static const double patience = 0.5;

/* Ferry's forms come first in every race. */
enum { PLAIN, MARKED, PEER };

typedef struct {
    problem *of;
    int form; /* PLAIN or MARKED; or which of the peer's */
} runner;

static ferry_status through_ferry(void *state)
{
    const runner *run = state;
    const problem *of = run->of;
    return (run->form == PLAIN ? plain_loops : marked_loops)[of->number](of->queue, of->shape,
                                                                         &of->given);
}

static ferry_status race(problem *of, step *peer, int peer_forms, bool with_marked, double *seconds)
{
    runner runners[PEER + CUDA_SHAPES];
    entrant entrants[PEER + CUDA_SHAPES];
    int count = 0;
    for (int k = 0; k < PEER + peer_forms; k++) {
        runners[k] = (runner){of, k < PEER ? k : k - PEER};
        if (k != MARKED || with_marked)
            entrants[count++] = (entrant){
                .who = {k < PEER ? "Ferry" : "the peer", k < PEER ? through_ferry : peer, NULL},
                .state = &runners[k]};
    }
    FERRY_TRY(learn_answer(of, peer, &runners[PEER]));
    FERRY_TRY(time_entrants(&(comparison){.name = of->name,
                                          .queue = of->queue,
                                          .state = of,
                                          .poison = reset_outputs,
                                          .check = check_against_answer},
                            entrants, count, patience));
    for (int k = 0; k < count; k++)
        seconds[(runner *)entrants[k].state - runners] = entrants[k].median;
    return FERRY_OK;
}

/* Each column is the peer's time over Ferry's. */
enum { COLUMNS = 3 };
typedef ferry_status one_race(problem *of, double *peer_seconds, double speeds[COLUMNS]);

typedef struct {
    const char *heading, *meaning;
    double least_mean, least; /* the targets; 0 for none */
} score;

static ferry_status race_all(ferry_queue *queue, one_race *race_one, const score scores[COLUMNS])
{
    const table form = {4,
                        {{"loop", 18, ALIGN_LEFT},
                         {"peer", 12, ALIGN_RIGHT},
                         {scores[0].heading, 8, ALIGN_RIGHT},
                         {scores[1].heading, 8, ALIGN_RIGHT},
                         {scores[2].heading, 8, ALIGN_RIGHT}}};
    ratios all[COLUMNS] = {{0}};
    const char *only = getenv("LOOPS"); /* a pattern for their names */
    print_titles(&form);
    for (int number = 0; number < loop_count; number++) {
        problem of;
        double peer_seconds = 0, speeds[COLUMNS] = {0};
        if (only && fnmatch(only, loop_name(number), FNM_EXTMATCH) != 0)
            continue;
        ferry_status status = open_problem(queue, number, &of);
        if (status == FERRY_OK)
            status = race_one(&of, &peer_seconds, speeds);
        close_problem(&of);
        FERRY_TRY(status);
        char cells[COLUMNS][16] = {""};
        for (int k = 0; k < COLUMNS; k++) {
            if (speeds[k] == 0)
                continue;
            add_ratio(&all[k], speeds[k]);
            snprintf(cells[k], sizeof cells[k], "%.2f", speeds[k]);
        }
        PRINT_ROW(&form, of.name, format_text("%.1f us", 1e6 * peer_seconds).text, cells[0],
                  cells[1], cells[2]);
    }
    for (int k = 0; k < COLUMNS; k++) {
        printf("  %s: %s\n", scores[k].heading, scores[k].meaning);
        if (scores[k].least_mean > 0)
            report_ratio("geometric mean", geometric_mean(all[k]), scores[k].least_mean);
        else
            printf("    geometric mean %.3f\n", geometric_mean(all[k]));
        if (scores[k].least > 0)
            report_ratio("lowest", all[k].lowest, scores[k].least);
    }
    return FERRY_OK;
}

static const openmp_loop *openmp_form(const problem *of)
{
    return &IN_PASS_OF(of->queue, openmp_loops)[of->number];
}

static ferry_status as_openmp(void *state)
{
    const runner *run = state;
    (run->form ? openmp_form(run->of)->special : openmp_form(run->of)->plain)(&run->of->given);
    return FERRY_OK;
}

static ferry_status race_openmp(problem *of, double *peer_seconds, double speeds[COLUMNS])
{
    double seconds[PEER + 2] = {0};
    FERRY_TRY(race(of, as_openmp, of->kind == EVEN ? 1 : 2, of->kind == LISTED, seconds));
    *peer_seconds = seconds[PEER];
    speeds[0] = seconds[PEER] / seconds[PLAIN];
    if (of->kind == UNEVEN)
        speeds[1] = seconds[PEER + 1] / seconds[PLAIN];
    if (of->kind == LISTED)
        speeds[2] = seconds[PEER + 1] / seconds[MARKED];
    return FERRY_OK;
}

static ferry_status on_cpu(ferry_queue *queue)
{
    static const score scores[] = {{"plain", "beside omp parallel for simd", 0, 0.95},
                                   {"uneven", "beside a dynamic schedule", 0, 0.95},
                                   {"listed", "with the same constant on both sides", 0, 0.95}};
    return race_all(queue, race_openmp, scores);
}

#if HAS_CUDA_PEERS
static ferry_status as_cuda(void *state)
{
    const runner *run = state;
    return cuda_loops[run->of->number](run->of->queue, run->form, &run->of->given);
}

/* As a user's program is tuned: by its own launches, with the variable set. */
static ferry_status tune_marked(const problem *of)
{
    problem tuned = *of;
    setenv("FERRY_AUTOTUNE", "1", true);
    ferry_status status = ferry_open(ferry_queue_device(of->queue)->name, &tuned.queue);
    unsetenv("FERRY_AUTOTUNE");
    if (status == FERRY_OK)
        status = reset_outputs((void *)of);
    if (status == FERRY_OK)
        status = ferry_wait(of->queue);
    for (int k = 0; status == FERRY_OK && k < TUNING_LAUNCHES; k++)
        status = through_ferry(&(runner){&tuned, MARKED});
    ferry_status closed = ferry_close(tuned.queue);
    return status ? status : closed;
}

static ferry_status race_cuda(problem *of, double *peer_seconds, double speeds[COLUMNS])
{
    double seconds[PEER + CUDA_SHAPES], best = INFINITY;
    FERRY_TRY(tune_marked(of));
    FERRY_TRY(race(of, as_cuda, CUDA_SHAPES, true, seconds));
    for (int shape = 1; shape < CUDA_SHAPES; shape++)
        best = fmin(best, seconds[PEER + shape]);
    *peer_seconds = seconds[PEER];
    speeds[0] = seconds[PEER] / seconds[PLAIN];
    speeds[1] = seconds[PEER] / seconds[MARKED];
    speeds[2] = best / seconds[MARKED];
    return FERRY_OK;
}

static ferry_status on_gpu(ferry_queue *queue)
{
    static const score scores[] = {
        {"plain", "untuned, beside plain CUDA", 1.1, 0.95},
        {"tuned", "with constants and tuned, beside plain CUDA", 1.25, 0},
        {"best", "the same beside CUDA's best block shape with those constants", 0, 0.97}};
    return race_all(queue, race_cuda, scores);
}
#endif

ferry_status bench_everyday(void)
{
    FERRY_TRY(on_device("openmp", on_cpu));
    return ON_CUDA(on_gpu);
}
