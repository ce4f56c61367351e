/* Sparse products beside cuSPARSE's and MKL's, a line for each matrix. */
#include "parts.h"
#include "spmv_race.h"
#include "spmv_sets.h"

#include <ferry/type.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NAME_WIDTH = 20, TIME_WIDTH = 9 };

/* 0 where there is none. */
typedef struct {
    double mean, least, plan_products, plan_memory;
} targets;

typedef struct {
    matrix_set set;
    ferry_type type;
    bool has_all_strategies;
    targets on_cpu, on_gpu;
} spmv_part;

typedef struct {
    int count;
    double log_sum, least, plan_products, plan_memory;
} summary;

/* on_device() hands its part nothing but the queue. */
static const spmv_part *current;

static int column_width(const char *title)
{
    return strlen(title) > TIME_WIDTH ? (int)strlen(title) : TIME_WIDTH;
}

static void print_time(const char *title, double seconds)
{
    if (seconds > 0)
        printf(" %*.*f", column_width(title), seconds < 1e-4 ? 2 : 1, 1e6 * seconds);
    else
        printf(" %*s", column_width(title), "-");
}

static void print_heading(const spmv_race *what)
{
    const char *rivals[] = {what->peers[0]->name, what->peers[1]->name};
    printf("  %s, times in us", ferry_type_name(what->type));
    if (!current->has_all_strategies)
        printf("; ratio: to the faster of %s and %s; plan: in products; memory: over CSR's",
               rivals[0], rivals[1]);
    printf("\n  %-*s %10s", NAME_WIDTH, "matrix", "entries");
    for (int s = 0; s < what->strategy_count; s++)
        printf(" %*s", TIME_WIDTH, ferry_spmv_strategy_at(s));
    for (int p = 0; p < SPMV_PEERS; p++)
        printf(" %*s", TIME_WIDTH, what->peers[p]->name);
    puts(current->has_all_strategies ? "" : "  ratio   plan memory variant");
}

static void print_times(const spmv_race *what, const spmv_times *times)
{
    fputs("  ", stdout);
    print_cell(times->name.text, NAME_WIDTH);
    printf(" %10" PRId64, times->entries);
    for (int s = 0; s < what->strategy_count; s++)
        print_time(ferry_spmv_strategy_at(s), times->strategy_seconds[s]);
    for (int p = 0; p < SPMV_PEERS; p++)
        print_time(what->peers[p]->name, times->peer_seconds[p]);
}

static void print_ratios(const spmv_times *times, summary *all)
{
    double ours = times->strategy_seconds[0], rival = INFINITY;
    for (int p = 0; p < RIVALS; p++)
        if (times->peer_seconds[p] > 0)
            rival = fmin(rival, times->peer_seconds[p]);
    if (isfinite(rival)) {
        printf(" %6.3f", rival / ours);
        all->count++;
        all->log_sum += log(rival / ours);
        all->least = fmin(all->least, rival / ours);
    } else {
        printf(" %6s", "-");
    }
    printf(" %6.1f %6.2f %s", times->plan_seconds / ours, times->plan_share_of_csr,
           times->variant.text);
    all->plan_products = fmax(all->plan_products, times->plan_seconds / ours);
    all->plan_memory = fmax(all->plan_memory, times->plan_share_of_csr);
}

static void print_figure(const char *name, double figure, bool is_floor, double target)
{
    printf("    %s %.3f", name, figure);
    if (target > 0)
        printf(", target at %s %.2f: %s", is_floor ? "least" : "most", target,
               verdict(is_floor ? figure >= target : figure <= target));
    putchar('\n');
}

static void print_summary(const summary *all, const targets *wanted)
{
    if (all->count) {
        print_figure("geometric mean", exp(all->log_sum / all->count), true, wanted->mean);
        print_figure("least ratio", all->least, true, wanted->least);
    }
    print_figure("longest plan, in products", all->plan_products, false, wanted->plan_products);
    print_figure("largest plan, over CSR", all->plan_memory, false, wanted->plan_memory);
}

/* A matrix that fails does not stop the others, but leaves the part without a summary. */
static ferry_status run_matrices(const spmv_race *what, const glob_t *list, const targets *wanted)
{
    summary all = {.least = INFINITY};
    int failures = 0;
    print_heading(what);
    for (size_t k = 0; k < list->gl_pathc; k++) {
        spmv_times times;
        if (race_matrix(what, list->gl_pathv[k], &times) != FERRY_OK) {
            printf("  FAILED: %s\n", ferry_error());
            failures++;
            continue;
        }
        print_times(what, &times);
        if (!current->has_all_strategies)
            print_ratios(&times, &all);
        putchar('\n');
    }
    if (failures)
        return ferry_fail(FERRY_ERROR_KERNEL, "%d of %zu matrices failed", failures,
                          list->gl_pathc);
    if (!current->has_all_strategies)
        print_summary(&all, wanted);
    return FERRY_OK;
}

static ferry_status run_set(ferry_queue *queue, spmv_peers peers, const targets *wanted)
{
    spmv_race what = {queue, current->type, peers, 1};
    while (current->has_all_strategies && what.strategy_count < MOST_STRATEGIES &&
           ferry_spmv_strategy_at(what.strategy_count))
        what.strategy_count++;
    glob_t list;
    list_matrices(current->set, ferry_queue_device(queue), &list);
    ferry_status status = list.gl_pathc ? run_matrices(&what, &list, wanted) : FERRY_OK;
    globfree(&list);
    return status;
}

static ferry_status on_cpu(ferry_queue *queue)
{
    if (load_mkl(ferry_queue_device(queue)->compute_units) != FERRY_OK)
        printf("  no ratios: %s; MKLROOT may name its folder\n", ferry_error());
    return run_set(queue, (spmv_peers){&mkl_optimised, &mkl_plain, &csr_loop}, &current->on_cpu);
}

#if HAS_CUDA_PEERS
static ferry_status on_gpu(ferry_queue *queue)
{
    return run_set(queue, (spmv_peers){&cusparse_alg1, &cusparse_alg2, &cusparse_sliced_ell},
                   &current->on_gpu);
}
#endif

static ferry_status run_part(const spmv_part *part)
{
    current = part;
    FERRY_TRY(on_device("openmp", on_cpu));
    return ON_CUDA(on_gpu);
}

ferry_status bench_spmv(void)
{
    static const spmv_part part = {LARGE_SET, FERRY_F64, .on_cpu = {1.15, 0.95, 50, 1.25},
                                   .on_gpu = {1.3, 1.0, 100, 1.25}};
    return run_part(&part);
}

ferry_status bench_spmv_f32(void)
{
    static const spmv_part part = {LARGE_SET, FERRY_F32, .on_gpu = {.mean = 1.2}};
    return run_part(&part);
}

ferry_status bench_spmv_small(void)
{
    static const spmv_part part = {SMALL_SET, FERRY_F64,
                                   .on_cpu = {.plan_products = 50, .plan_memory = 1.25},
                                   .on_gpu = {1.4, 0, 100, 1.25}};
    return run_part(&part);
}

ferry_status bench_spmv_strategies(void)
{
    static const spmv_part part = {LARGE_SET, FERRY_F64, .has_all_strategies = true};
    return run_part(&part);
}
