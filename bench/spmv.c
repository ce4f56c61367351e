/* Sparse products beside cuSPARSE's and MKL's, a line for each matrix. */
#include "parts.h"
#include "spmv_race.h"
#include "spmv_sets.h"

#include "terminal/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { NAME_WIDTH = 25, TIME_WIDTH = 8 };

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
    ratios speeds;
    double plan_products, plan_memory;
} summary;

/* on_device() hands its part nothing but the queue. */
static const spmv_part *current;

static table table_of(const spmv_race *what)
{
    table form = {2, {{"matrix", NAME_WIDTH, ALIGN_LEFT}, {"entries", 9, ALIGN_RIGHT}}};
    table_column *next = form.columns + 2;
    for (int s = 0; s < what->strategy_count; s++)
        *next++ = (table_column){ferry_spmv_strategy_at(s), TIME_WIDTH, ALIGN_RIGHT};
    for (int p = 0; p < SPMV_PEERS; p++)
        *next++ = (table_column){what->peers[p]->name, TIME_WIDTH, ALIGN_RIGHT};
    static const table_column of_auto[] = {{"ratio", 6, ALIGN_RIGHT},
                                           {"plan", 5, ALIGN_RIGHT},
                                           {"memory", 0, ALIGN_RIGHT},
                                           {.title = "variant"}};
    for (size_t k = 0; k < sizeof of_auto / sizeof *of_auto && !current->has_all_strategies; k++)
        *next++ = of_auto[k];
    return form;
}

static short_text format_time(double seconds)
{
    return seconds > 0 ? format_text("%.*f", seconds < 1e-4 ? 2 : 1, 1e6 * seconds)
                       : (short_text){"-"};
}

static void print_times(const spmv_race *what, const table *form, const spmv_times *times,
                        summary *all)
{
    short_text cells[MAX_COLUMNS] = {times->name, format_text("%" PRId64, times->entries)},
               *next = cells + 2;
    for (int s = 0; s < what->strategy_count; s++)
        *next++ = format_time(times->strategy_seconds[s]);
    double ours = times->strategy_seconds[0], rival = INFINITY;
    for (int p = 0; p < SPMV_PEERS; p++) {
        *next++ = format_time(times->peer_seconds[p]);
        rival = times->peer_seconds[p] > 0 ? fmin(rival, times->peer_seconds[p]) : rival;
    }
    if (!current->has_all_strategies) {
        *next++ = format_text("%.3f", rival / ours);
        *next++ = format_text("%.1f", times->plan_seconds / ours);
        *next++ = format_text("%.2f", times->plan_share_of_csr);
        *next++ = times->variant;
        add_ratio(&all->speeds, rival / ours);
        all->plan_products = fmax(all->plan_products, times->plan_seconds / ours);
        all->plan_memory = fmax(all->plan_memory, times->plan_share_of_csr);
    }
    const char *texts[MAX_COLUMNS + 1] = {0};
    for (int k = 0; cells + k < next; k++)
        texts[k] = cells[k].text;
    print_row(form, texts);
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
    print_figure("geometric mean", geometric_mean(all->speeds), true, wanted->mean);
    print_figure("least ratio", all->speeds.lowest, true, wanted->least);
    print_figure("longest plan, in products", all->plan_products, false, wanted->plan_products);
    print_figure("largest plan, over CSR", all->plan_memory, false, wanted->plan_memory);
}

/* A matrix that fails does not stop the others, but leaves the part without a summary. */
static ferry_status run_matrices(const spmv_race *what, const glob_t *list, const targets *wanted)
{
    summary all = {0};
    int failures = 0;
    printf("  %s, times in us%s\n", ferry_type_name(what->type),
           current->has_all_strategies
               ? ""
               : "; ratio: to the fastest peer; plan: in products; memory: over CSR's");
    table form = table_of(what);
    print_titles(&form);
    for (size_t k = 0; k < list->gl_pathc; k++) {
        spmv_times times;
        if (race_matrix(what, list->gl_pathv[k], &times) != FERRY_OK) {
            printf("  FAILED: %s\n", ferry_error());
            failures++;
            continue;
        }
        print_times(what, &form, &times, &all);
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
        printf("  without MKL: %s; MKLROOT may name its folder\n", ferry_error());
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
    static const spmv_part part = {LARGE_SET, FERRY_F64, .on_cpu = {1.3, 1.0, 50, 1.25},
                                   .on_gpu = {1.3, 1.0, 50, 1.25}};
    return run_part(&part);
}

ferry_status bench_spmv_medium(void)
{
    static const spmv_part part = {MEDIUM_SET, FERRY_F64, .on_cpu = {1.3, 1.0, 50, 1.25},
                                   .on_gpu = {1.4, 1.0, 50, 1.25}};
    return run_part(&part);
}

ferry_status bench_spmv_synthetic(void)
{
    static const spmv_part part = {SYNTHETIC_SET, FERRY_F64, .on_cpu = {1.15, 0.95, 50, 1.25},
                                   .on_gpu = {1.3, 1.0, 100, 1.25}};
    return run_part(&part);
}

ferry_status bench_spmv_f32(void)
{
    static const spmv_part part = {SYNTHETIC_SET, FERRY_F32, .on_gpu = {.mean = 1.2}};
    return run_part(&part);
}

ferry_status bench_spmv_small(void)
{
    static const spmv_part part = {SMALL_SET, FERRY_F64, .on_cpu = {1.0, 0.8, 50, 1.25},
                                   .on_gpu = {1.4, 0, 100, 1.25}};
    return run_part(&part);
}

ferry_status bench_spmv_strategies(void)
{
    static const spmv_part part = {SYNTHETIC_SET, FERRY_F64, .has_all_strategies = true};
    return run_part(&part);
}
