#include "backends/openmp/shares.h"

#include "backends/cpu/cpu.h"

#include <omp.h>

enum { CHUNKS_A_THREAD = 64 };

int ferry_openmp_thread_count(void)
{
    static int threads;
    if (threads == 0)
        threads = (int)ferry_smaller(omp_get_max_threads(), omp_get_thread_limit());
    return threads;
}

typedef struct {
    sharing all;
    int share;
    int visited;        /* shares that have nothing left */
    ferry_index taken;  /* of its own chunks, without the counter */
    ferry_work_ *piece; /* the thread's own copy of the work, where blocks are cut */
} walk;

static bool find_block(const sharing *all, int share, ferry_index number, ferry_task_ *task)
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
    const sharing *all = &mine->all;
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

void ferry_allow_taking_over(sharing *all, share_counter *counters)
{
    const ferry_index grain = all->launch->grain_;
    all->counters = counters;
    if (grain)
        all->chunk = ferry_divide_up(all->launch->work.share / grain, CHUNKS_A_THREAD) * grain;
}

void ferry_run_share(const sharing *all, int share)
{
    ferry_work_ piece;
    if (all->chunk)
        piece = all->launch->work;
    ferry_cpu_run_tasks(all->stream, all->launch, share, next_task,
                        &(walk){*all, share, 0, 0, &piece});
}
