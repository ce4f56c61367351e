/* Sorts beside CUB's and libstdc++'s, and Ferry's own times on keys that are in order. */
#include "../parts.h"
#include "../peers/cub_sorting.h"
#include "../peers/host_sorts.h"
#include "kernels.h"

#include "harness/trial.h"
#include "runtime/allocations.h"
#include "runtime/queue.h"

#include <ferry/graph.h>
#include <ferry/sort.h>

#include <string.h>

typedef struct {
    ferry_queue *queue;
    key_set set;
    uint32_t *keys, *sorted, *values, *sorted_values;
    char *packed; /* the host's peers sort this in place */
} problem;

static const struct {
    const char *name;
    int key_bytes;
    bool has_values;
} kinds[] = {{"u32 keys", 4, false}, {"u32 pairs", 4, true}, {"u64 keys with u32 values", 8, true}};
enum { KINDS = sizeof kinds / sizeof *kinds };

static ferry_status through_ferry(void *state)
{
    const problem *p = state;
    return ferry_sort(p->queue, p->set.key_bytes == 4 ? FERRY_U32 : FERRY_U64, p->set.count,
                      p->keys, p->sorted,
                      &(ferry_sort_options){.values = p->values,
                                            .sorted_values = p->sorted_values,
                                            .value_bytes = sizeof *p->values});
}

static ferry_status poison(void *state)
{
    const problem *p = state;
    return ferry_fill(p->queue, p->sorted, p->set.count, &(uint64_t){1}, (size_t)p->set.key_bytes);
}

static ferry_status judge(const problem *p, bool is_stable)
{
    uint64_t faults, surplus;
    FERRY_TRY(judge_sort(p->queue, ferry_range(p->set.count), p->set, is_stable, p->sorted,
                         p->sorted_values, &faults, &surplus));
    return faults || surplus
               ? WRONG_RESULT("%" PRIu64 " are out of order, or some are lost", faults)
               : FERRY_OK;
}

static ferry_status check(void *state)
{
    return judge(state, true);
}

static size_t packed_bytes(const problem *p)
{
    return (size_t)p->set.key_bytes * (p->values ? 2 : 1);
}

/* Packing takes the place of the copy that a sort in place would need to keep its input. */
static void pack(const problem *p)
{
    uint64_t *words = (uint64_t *)(void *)p->packed;
#pragma omp parallel for
    for (ferry_index i = 0; i < p->set.count; i++) {
        if (!p->values) {
            ((uint32_t *)words)[i] = p->keys[i];
        } else if (p->set.key_bytes == 4) {
            words[i] = (uint64_t)p->keys[i] << 32 | p->values[i];
        } else {
            words[2 * i] = p->values[i];
            memcpy(&words[2 * i + 1], &p->keys[2 * i], sizeof *words);
        }
    }
}

static ferry_status check_packed(void *state)
{
    const problem *p = state;
    const size_t key_bytes = (size_t)p->set.key_bytes, bytes = packed_bytes(p);
#pragma omp parallel for
    for (size_t i = 0; i < (size_t)p->set.count; i++) {
        memcpy((char *)p->sorted + i * key_bytes, p->packed + (i + 1) * bytes - key_bytes,
               key_bytes);
        if (p->values)
            memcpy(&p->sorted_values[i], p->packed + i * bytes, sizeof *p->values);
    }
    return judge(p, false);
}

static ferry_status through_libstdcxx(void *state)
{
    const problem *p = state;
    pack(p);
    gnu_parallel_sort(p->packed, (size_t)p->set.count, packed_bytes(p));
    return FERRY_OK;
}

#if HAS_HIGHWAY
static ferry_status through_highway(void *state)
{
    const problem *p = state;
    pack(p);
    highway_sort(p->packed, (size_t)p->set.count, packed_bytes(p));
    return FERRY_OK;
}
#endif

static ferry_status allocate(problem *p, bool has_values)
{
    const ferry_index count = p->set.count;
    FERRY_TRY(ferry_allocate(p->queue, &p->keys, count, (size_t)p->set.key_bytes));
    FERRY_TRY(ferry_allocate(p->queue, &p->sorted, count, (size_t)p->set.key_bytes));
    FERRY_TRY(FERRY_NEW(p->queue, &p->values, has_values ? count : 0));
    FERRY_TRY(FERRY_NEW(p->queue, &p->sorted_values, has_values ? count : 0));
    return ferry_allocate(p->queue, &p->packed,
                          ferry_queue_device(p->queue)->uses_host_memory ? count : 0,
                          packed_bytes(p));
}

static ferry_status time_arrangements(problem *p, const comparison *race)
{
    static const char *const names[] = {"", "sorted", "reversed", "equal"};
    double random_seconds = 0;
    for (int k = RANDOM_KEYS; k < ARRANGEMENTS; k++) {
        entrant ours = {.who = {"Ferry", through_ferry, NULL}, .state = p};
        p->set.arrangement = k;
        FERRY_TRY(make_keys(p->queue, ferry_range(p->set.count), p->set, p->keys, p->values, NULL));
        FERRY_TRY(time_entrants(race, &ours, 1, 0.2));
        if (k == RANDOM_KEYS)
            random_seconds = ours.median;
        else
            report_ratio(format_text("%s keys over random ones", names[k]).text,
                         random_seconds / ours.median, 1);
    }
    return FERRY_OK;
}

/* A graph keeps the memory that a call would only borrow. */
static ferry_status measure_memory(problem *p)
{
    const size_t before = ferry_allocated_bytes(p->queue->device);
    ferry_graph *graph;
    FERRY_TRY(ferry_graph_begin(p->queue));
    const ferry_status recorded = through_ferry(p);
    FERRY_TRY(ferry_graph_end(p->queue, &graph));
    const double copies = (double)(ferry_allocated_bytes(p->queue->device) - before) /
                          (double)p->set.count / (p->set.key_bytes + (p->values ? 4 : 0));
    ferry_graph_destroy(graph);
    printf("    extra memory %.3f copies, target at most 1.05: %s\n", copies,
           verdict(copies <= 1.05));
    return recorded;
}

static ferry_status race_kinds(ferry_queue *queue, int power, comparison race)
{
    ferry_status status = FERRY_OK;
    for (int kind = 0; status == FERRY_OK && kind < KINDS; kind++) {
        problem p = {queue, .set = {INT64_C(1) << power, kinds[kind].key_bytes, RANDOM_KEYS}};
        const short_text name = format_text("2^%d %s", power, kinds[kind].name);
        race.name = name.text;
        race.queue = queue;
        race.state = &p;
        race.poison = poison;
        race.check = check;
        race.ours = through_ferry;
        status = allocate(&p, kinds[kind].has_values);
        if (status == FERRY_OK)
            status = make_keys(queue, ferry_range(p.set.count), p.set, p.keys, p.values, NULL);
        if (status == FERRY_OK)
            status = compare(&race);
        if (status == FERRY_OK && power > 20)
            status = measure_memory(&p);
        if (status == FERRY_OK && power > 24)
            status = time_arrangements(&p, &race);
        void *arrays[] = {p.keys, p.sorted, p.values, p.sorted_values, p.packed};
        for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
            ferry_free(queue, arrays[k]);
    }
    return status;
}

static ferry_status on_cpu(ferry_queue *queue)
{
    comparison race = {.peers = {{"__gnu_parallel::sort", through_libstdcxx, check_packed}},
                       .min_speed = 3,
                       .patience = 0.3};
#if HAS_HIGHWAY
    race.aside = (contender){"vqsort, on one core", through_highway, check_packed};
#else
    puts("skipped: vqsort, which needs Highway at build time");
#endif
    return race_kinds(queue, 26, race);
}

#if HAS_CUDA_PEERS
static ferry_status through_cub(void *state)
{
    const problem *p = state;
    return cub_sort(p->queue, (int)p->set.count, p->set.key_bytes, p->keys, p->sorted, p->values,
                    p->sorted_values);
}

static ferry_status on_gpu(ferry_queue *queue)
{
    for (int power = 28; power >= 16; power -= 6)
        FERRY_TRY(race_kinds(queue, power,
                             (comparison){.peers = {{"CUB", through_cub, NULL}},
                                          .min_speed = power > 16 ? 0.9 : 1.2,
                                          .patience = 0.1}));
    return FERRY_OK;
}
#endif

ferry_status bench_sort(void)
{
    FERRY_TRY(on_device("openmp", on_cpu));
    return ON_CUDA(on_gpu);
}
