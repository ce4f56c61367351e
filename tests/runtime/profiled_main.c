/* Does one of each thing that a profiler hears of. */
#include "profiled_kernels.h"

#include <ferry/graph.h>
#include <ferry/scan.h>

#include <stdio.h>

enum { N = 1000 };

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

int main(void)
{
    ferry_queue *queue;
    if (ferry_open(NULL, &queue) == FERRY_OK && work(queue) == FERRY_OK &&
        ferry_close(queue) == FERRY_OK)
        return 0;
    fprintf(stderr, "%s\n", ferry_error());
    return 1;
}
