#include "backends/openmp/balance.h"

#include "backends/openmp/proxy_thread.h"
#include "backends/openmp/shares.h"

#include <omp.h>

static void run_shares(const void *context)
{
    const sharing all = *(const sharing *)context;
    /* Always all threads: asking for fewer would make OpenMP end the others and start them anew. */
#pragma omp parallel for schedule(static, 1) num_threads(all.threads) firstprivate(all)
    for (int share = 0; share < all.shares; share++) {
        /* Another core has just written it. */
        for (size_t at = 0; at < sizeof *all.launch; at += CACHE_LINE_BYTES)
            __builtin_prefetch((const char *)all.launch + at);
        ferry_run_share(&all, share);
    }
}

static ferry_status run_taking_over(sharing all)
{
    share_counter counters[all.shares];
    for (int share = 0; share < all.shares; share++)
        counters[share].claimed = 1;
    ferry_allow_taking_over(&all, counters);
    return ferry_run_region(run_shares, &all);
}

typedef struct {
    const ferry_kernel_ *kernel;
    ferry_index quick_count; /* the most iterations that it has run quickly */
    slow_runs latest;        /* of no more iterations */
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
    const sharing all = ferry_share_out(stream, launch, threads);
    if (!ferry_can_take_over(&all))
        return ferry_run_region(run_shares, &all);
    history *past = history_of(launch->kernel);
    const bool is_short = launch->work.count <= past->quick_count;
    const double start = omp_get_wtime();
    FERRY_TRY(is_short && ferry_seems_quick(past->latest) ? ferry_run_region(run_shares, &all)
                                                          : run_taking_over(all));
    const double seconds = omp_get_wtime() - start;
    if (is_short)
        past->latest = ferry_note_run(past->latest, seconds);
    else if (!ferry_is_slow(seconds))
        past->quick_count = launch->work.count;
    return FERRY_OK;
}
