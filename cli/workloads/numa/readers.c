/* OpenMP's threads stay where its settings put them, so these are threads of their own, each with
 * a serial queue. */
#include "readers.h"

#include "harness/ceilings/kernels.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

/* In one run, beside which the start of the threads costs little. */
enum { LEAST_BYTES_PER_THREAD = 128 << 20 };

struct reader {
    const node_readers *all;
    int place;
    ferry_queue *queue;
    pthread_t thread;
    uint64_t sum;
    ferry_status status;
    short_text error;
};

static size_t bytes_of(const node_readers *all)
{
    return (size_t)(all->threads * all->slice_length) * sizeof(uint64_t);
}

node_readers plan_readers(hwloc_topology_t topology, hwloc_obj_t cores_of, hwloc_obj_t memory_of,
                          size_t bytes)
{
    node_readers all = {topology, cores_of, .memory_of = memory_of};
    all.threads = (int)hwloc_get_nbobjs_inside_cpuset_by_depth(
        topology, cores_of->cpuset, hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE));
    ferry_index grains = (ferry_index)(bytes / sizeof(uint64_t)) / all.threads / LEVEL_SLICE_GRAIN;
    all.slice_length = (grains | 1) * LEVEL_SLICE_GRAIN;
    all.passes = LEAST_BYTES_PER_THREAD / (all.slice_length * (ferry_index)sizeof(uint64_t)) + 1;
    return all;
}

ferry_status place_words(node_readers *all)
{
    all->words = hwloc_alloc(all->topology, bytes_of(all));
    if (!all->words)
        return out_of_host_memory();
    (void)madvise(all->words, bytes_of(all), MADV_HUGEPAGE);
    /* A container may forbid binding, which a machine of one node does not need. */
    bool is_alone = hwloc_get_nbobjs_by_type(all->topology, HWLOC_OBJ_NUMANODE) == 1;
    if (is_alone ||
        !hwloc_set_area_membind(all->topology, all->words, bytes_of(all), all->memory_of->nodeset,
                                HWLOC_MEMBIND_BIND, HWLOC_MEMBIND_BYNODESET | HWLOC_MEMBIND_STRICT))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_UNSUPPORTED, "memory cannot be bound to node %u: %s",
                      all->memory_of->os_index, strerror(errno));
}

static ferry_status set_up(void *state)
{
    node_readers *all = state;
    all->readers = calloc((size_t)all->threads, sizeof *all->readers);
    if (!all->readers)
        return out_of_host_memory();
    for (int k = 0; k < all->threads; k++) {
        all->readers[k] = (reader){.all = all, .place = k};
        FERRY_TRY(ferry_open("serial", &all->readers[k].queue));
    }
#pragma omp parallel for
    for (ferry_index k = 0; k < all->threads * all->slice_length; k++)
        all->words[k] = level_word_at(k);
    return FERRY_OK;
}

void free_readers(node_readers *all)
{
    for (int k = 0; all->readers && k < all->threads; k++)
        ferry_close(all->readers[k].queue);
    free(all->readers);
    if (all->words)
        hwloc_free(all->topology, all->words, bytes_of(all));
}

static ferry_status read_slice(reader *me)
{
    const node_readers *all = me->all;
    hwloc_obj_t core = hwloc_get_obj_inside_cpuset_by_depth(
        all->topology, all->cores_of->cpuset,
        hwloc_get_type_or_below_depth(all->topology, HWLOC_OBJ_CORE), (unsigned)me->place);
    if (hwloc_set_cpubind(all->topology, core->cpuset, HWLOC_CPUBIND_THREAD))
        return ferry_fail(FERRY_ERROR_DEVICE, "a thread cannot be bound to node %u: %s",
                          all->cores_of->os_index, strerror(errno));
    const level_sweep sweep = {1, all->slice_length, all->passes, .way = SWEEP_READ_AHEAD};
    FERRY_TRY(level_read(me->queue, ferry_teams(1, 1), sweep,
                         all->words + me->place * all->slice_length, &me->sum));
    return ferry_wait(me->queue);
}

static void *run_reader(void *state)
{
    reader *me = state;
    me->status = read_slice(me);
    if (me->status != FERRY_OK)
        me->error = format_text("%s", ferry_error());
    return NULL;
}

static ferry_status launch(void *state)
{
    node_readers *all = state;
    reader *next = all->readers;
    int error = 0;
    while (next < all->readers + all->threads &&
           !(error = pthread_create(&next->thread, NULL, run_reader, next)))
        next++;
    ferry_status status =
        error ? ferry_fail(FERRY_ERROR_MEMORY, "no thread can start: %s", strerror(error))
              : FERRY_OK;
    for (reader *each = all->readers; each < next; each++) {
        pthread_join(each->thread, NULL);
        if (each->status != FERRY_OK)
            status = ferry_fail(each->status, "%s", each->error.text);
    }
    return status;
}

static ferry_status poison(void *state)
{
    node_readers *all = state;
    for (int k = 0; k < all->threads; k++)
        all->readers[k].sum = 0;
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const node_readers *all = state;
    uint64_t got = 0, expected = 0;
    for (int k = 0; k < all->threads; k++)
        got += all->readers[k].sum;
#pragma omp parallel for reduction(+ : expected)
    for (ferry_index k = 0; k < all->threads * all->slice_length; k++)
        expected += level_word_at(k);
    expected *= (uint64_t)all->passes;
    return got == expected ? FERRY_OK
                           : WRONG_RESULT("the sum is %#" PRIx64 ", not %#" PRIx64, got, expected);
}

const trial_steps reader_steps = {set_up, poison, NULL, launch, check};
