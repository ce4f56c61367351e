#include "backends/openmp/balance.h"

#include "backends/cpu/cpu.h"
#include "backends/openmp/proxy_thread.h"

#include <omp.h>

enum { CHUNKS_A_THREAD = 64, QUICK_RUNS_TO_TRUST = 3 };

/* Taking over costs a launch of this length a percent or two, and can gain it little. */
static const double quick_seconds = 50e-6;

typedef struct {
    _Alignas(128) ferry_index next;
} cursor;

typedef struct {
    void *stream;
    const ferry_launch *launch;
    int threads, shares;
    cursor *cursors; /* of each share; NULL where none is taken over */
} job;

static ferry_index first_block(const job *all, int share)
{
    const ferry_index blocks = all->launch->blocks;
    return blocks == all->shares ? share : blocks * share / all->shares;
}

typedef struct {
    const job *all;
    int share;
    int visited; /* shares that have nothing left */
    ferry_index next, end;
} walk;

/* A share's first block is never taken over, so that a thread which wakes late keeps its data. */
static bool next_block(void *state, ferry_index *block)
{
    walk *mine = state;
    const job *all = mine->all;
    if (mine->next < mine->end) {
        *block = mine->next++;
        return true;
    }
    for (; all->cursors && mine->visited < all->shares; mine->visited++) {
        const int share = (mine->share + mine->visited) % all->shares;
        const ferry_index end = first_block(all, share + 1);
        ferry_index *next = &all->cursors[share].next;
        if (__atomic_load_n(next, __ATOMIC_RELAXED) < end &&
            (*block = __atomic_fetch_add(next, 1, __ATOMIC_RELAXED)) < end)
            return true;
    }
    return false;
}

static void run_shares(const void *context)
{
    const job *all = context;
    /* Always all threads: asking for fewer would make OpenMP end the others and start them anew. */
#pragma omp parallel for schedule(static, 1) num_threads(all->threads)
    for (int share = 0; share < all->shares; share++) {
        const ferry_index first = first_block(all, share);
        walk mine = {all, share, 0, first, all->cursors ? first + 1 : first_block(all, share + 1)};
        ferry_cpu_run_blocks(all->stream, all->launch, share, next_block, &mine);
    }
}

static ferry_status run_taking_over(job all)
{
    ferry_launch in_chunks = *all.launch;
    if (in_chunks.grain_) {
        ferry_work_ *work = &in_chunks.work;
        work->share =
            ferry_divide_up(work->share, CHUNKS_A_THREAD * in_chunks.grain_) * in_chunks.grain_;
        in_chunks.blocks = ferry_divide_up(work->count, work->share);
    }
    cursor cursors[all.shares];
    all.launch = &in_chunks;
    all.cursors = cursors;
    for (int share = 0; share < all.shares; share++)
        cursors[share].next = first_block(&all, share) + 1;
    return ferry_run_region(run_shares, &all);
}

/* Up to how many iterations a kernel has lately been quick. Below zero it counts the quick runs
 * that must follow a slow one. It decides only who runs a chunk, and so changes no result. */
static ferry_index *record_of_kernel(const ferry_kernel_ *kernel)
{
    enum { SLOTS = 251 };
    static _Thread_local struct {
        const ferry_kernel_ *kernel;
        ferry_index quick_count;
    } slots[SLOTS];
    const size_t slot = (uintptr_t)kernel % SLOTS;
    if (slots[slot].kernel != kernel) {
        slots[slot].kernel = kernel;
        slots[slot].quick_count = 0;
    }
    return &slots[slot].quick_count;
}

ferry_status ferry_run_balanced(void *stream, const ferry_launch *launch, int threads)
{
    const job all = {stream, launch, threads,
                     launch->blocks < threads ? (int)launch->blocks : threads, NULL};
    if (launch->blocks == all.shares && (!launch->grain_ || launch->work.share == launch->grain_))
        return ferry_run_region(run_shares, &all);
    ferry_index *quick_count = record_of_kernel(launch->kernel);
    const ferry_index count = launch->work.count;
    const double start = omp_get_wtime();
    FERRY_TRY(count <= *quick_count ? ferry_run_region(run_shares, &all) : run_taking_over(all));
    if (omp_get_wtime() - start < quick_seconds)
        *quick_count = *quick_count < 0       ? *quick_count + 1
                       : count > *quick_count ? count
                                              : *quick_count;
    else if (count <= *quick_count || *quick_count < 0)
        *quick_count = -QUICK_RUNS_TO_TRUST;
    return FERRY_OK;
}
