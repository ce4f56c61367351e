/* Does one of each thing that a profiler hears of. With "threads" it does so from several at once,
 * and with "unbalanced" it pops a region too many and leaves two open. */
#include "profiled_kernels.h"

#include <ferry/graph.h>
#include <ferry/scan.h>

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { N = 1000, THREADS = 4, ROUNDS = 200 };

static ferry_status work(ferry_queue *queue)
{
    double *x, sum, last;
    FERRY_TRY(FERRY_NEW(queue, &x, N));
    ferry_push_region("solve");
    const ferry_shape all = ferry_with_label(ferry_range(N), "first guess");
    ferry_graph *graph;
    FERRY_TRY(count_up(queue, all, x));
    FERRY_TRY(ferry_graph_begin(queue));
    FERRY_TRY(count_up(queue, all, x));
    FERRY_TRY(ferry_graph_end(queue, &graph));
    for (int k = 0; k < 2; k++)
        FERRY_TRY(ferry_graph_replay(graph));
    ferry_graph_destroy(graph);
    FERRY_TRY(add_all(queue, ferry_range(N), x, &sum));
    ferry_pop_region();
    FERRY_TRY(ferry_scan_f64(queue, FERRY_INCLUSIVE, N, x, x, NULL));
    FERRY_TRY(ferry_copy(queue, &last, x + N - 1, sizeof last));
    FERRY_TRY(ferry_free(queue, x));
    return last == sum ? FERRY_OK : ferry_fail(FERRY_ERROR_KERNEL, "%g is not %g", last, sum);
}

static bool works(void)
{
    ferry_queue *queue;
    if (ferry_open(NULL, &queue) == FERRY_OK && work(queue) == FERRY_OK &&
        ferry_close(queue) == FERRY_OK)
        return true;
    fprintf(stderr, "%s\n", ferry_error());
    return false;
}

static void *keep_working(void *failure)
{
    for (int k = 0; k < ROUNDS; k++) {
        if (!works())
            return failure;
    }
    return NULL;
}

static bool works_in_threads(void)
{
    pthread_t threads[THREADS];
    int started = 0;
    while (started < THREADS && pthread_create(&threads[started], NULL, keep_working, threads) == 0)
        started++;
    bool all_worked = started == THREADS;
    for (int k = 0; k < started; k++) {
        void *failure;
        all_worked &= pthread_join(threads[k], &failure) == 0 && !failure;
    }
    return all_worked;
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    if (strcmp(mode, "unbalanced") == 0) {
        ferry_pop_region();
        ferry_push_region("outer");
        ferry_push_region("inner");
        return 0;
    }
    return !(strcmp(mode, "threads") == 0 ? works_in_threads() : works());
}
