#include "backends/openmp/balance.h"

#include "backends/cpu/cpu.h"
#include "backends/openmp/proxy_thread.h"

#include <omp.h>

enum { CHUNKS_A_THREAD = 64, CACHE_LINE_BYTES = 64 };

/* Taking over costs a launch of this length a percent or two, and can gain it little. */
static const double quick_seconds = 50e-6;

/* How many of a share's chunks have been claimed. */
typedef struct {
    _Alignas(2 * CACHE_LINE_BYTES) ferry_index claimed;
} counter;

/* A share is several of the launch's blocks, or else one block that is cut into chunks. */
typedef struct {
    void *stream;
    const ferry_launch *launch;
    int threads, shares;
    counter *counters; /* NULL where none is taken over */
    ferry_index chunk; /* its length; 0 where blocks are not cut */
} job;

typedef struct {
    job all;
    int share;
    int visited;        /* shares that have nothing left */
    ferry_index taken;  /* of its own chunks, without the counter */
    ferry_work_ *piece; /* the thread's own copy of the work, where blocks are cut */
} walk;

static bool find_block(const job *all, int share, ferry_index number, ferry_task_ *task)
{
    const ferry_index blocks = all->launch->blocks;
    if (blocks == all->shares) {
        task->block = share;
        return number == 0;
    }
    task->block = blocks * share / all->shares + number;
    return task->block < blocks * (share + 1) / all->shares;
}

/* Rows start at multiples of a chunk, and a single index's vectors where its block does. */
static bool find_chunk(const walk *mine, int share, ferry_index number, ferry_task_ *task)
{
    const ferry_work_ *work = &mine->all.launch->work;
    const ferry_index chunk = mine->all.chunk, first = share * work->share;
    const ferry_index last = work->count - first > work->share ? first + work->share : work->count;
    const ferry_index from = first - (work->rank > 1 ? first % chunk : 0) + number * chunk;
    const ferry_index begin = from > first ? from : first;
    /* A kernel runs from block * share for a share, or up to the count. No chunk is longer than
     * what lies ahead of it. */
    mine->piece->count = last - from > chunk ? from + chunk : last;
    mine->piece->share = begin ? begin : chunk;
    task->block = begin > 0;
    task->work = mine->piece;
    return begin < last;
}

static bool find(const walk *mine, int share, ferry_index number, ferry_task_ *task)
{
    return mine->all.chunk ? find_chunk(mine, share, number, task)
                           : find_block(&mine->all, share, number, task);
}

/* A share's first chunk is never taken over, so that a thread which wakes late keeps its data. */
static bool next_task(void *state, ferry_task_ *task)
{
    walk *mine = state;
    const job *all = &mine->all;
    if (mine->taken == 0 || !all->counters)
        return find(mine, mine->share, mine->taken++, task);
    for (; mine->visited < all->shares; mine->visited++) {
        const int share = (mine->share + mine->visited) % all->shares;
        ferry_index *claimed = &all->counters[share].claimed;
        if (find(mine, share, __atomic_load_n(claimed, __ATOMIC_RELAXED), task) &&
            find(mine, share, __atomic_fetch_add(claimed, 1, __ATOMIC_RELAXED), task))
            return true;
    }
    return false;
}

static void run_shares(const void *context)
{
    const job all = *(const job *)context;
    /* Always all threads: asking for fewer would make OpenMP end the others and start them anew. */
#pragma omp parallel for schedule(static, 1) num_threads(all.threads) firstprivate(all)
    for (int share = 0; share < all.shares; share++) {
        /* Another core has just written it. */
        for (size_t at = 0; at < sizeof *all.launch; at += CACHE_LINE_BYTES)
            __builtin_prefetch((const char *)all.launch + at);
        ferry_work_ piece;
        if (all.chunk)
            piece = all.launch->work;
        ferry_cpu_run_tasks(all.stream, all.launch, share, next_task,
                            &(walk){all, share, 0, 0, &piece});
    }
}

static ferry_status run_taking_over(job all)
{
    const ferry_index grain = all.launch->grain_;
    counter counters[all.shares];
    for (int share = 0; share < all.shares; share++)
        counters[share].claimed = 1;
    all.counters = counters;
    if (grain)
        all.chunk = ferry_divide_up(all.launch->work.share / grain, CHUNKS_A_THREAD) * grain;
    return ferry_run_region(run_shares, &all);
}

/* It decides only who runs a chunk, and so changes no result. */
typedef struct {
    const ferry_kernel_ *kernel;
    ferry_index quick_count; /* the most iterations that it has run quickly */
    unsigned slow_runs;      /* a bit for each of the latest four of no more iterations */
} history;

static history *history_of(const ferry_kernel_ *kernel)
{
    enum { SLOTS = 251 };
    static _Thread_local history slots[SLOTS];
    history *slot = &slots[(uintptr_t)kernel % SLOTS];
    if (slot->kernel != kernel)
        *slot = (history){.kernel = kernel};
    return slot;
}

ferry_status ferry_run_balanced(void *stream, const ferry_launch *launch, int threads)
{
    const job all = {
        stream, launch, threads, launch->blocks < threads ? (int)launch->blocks : threads, NULL, 0};
    if (launch->blocks == all.shares && !launch->grain_)
        return ferry_run_region(run_shares, &all);
    history *past = history_of(launch->kernel);
    const bool is_short = launch->work.count <= past->quick_count;
    /* One slow run is most often the fault of a busy machine. */
    const bool seems_quick = is_short && __builtin_popcount(past->slow_runs) < 2;
    const double start = omp_get_wtime();
    FERRY_TRY(seems_quick ? ferry_run_region(run_shares, &all) : run_taking_over(all));
    const bool was_slow = omp_get_wtime() - start >= quick_seconds;
    if (is_short)
        past->slow_runs = (past->slow_runs << 1 | was_slow) & 0xfU;
    else if (!was_slow)
        past->quick_count = launch->work.count;
    return FERRY_OK;
}
