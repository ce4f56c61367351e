/* A program that knows nothing of tuning: shapes-program DEVICE LAUNCHES [unclosed]. It prints how
 * many different blocks its launches had, and the last one's lanes. */
#include <ferry/kernel.h>

FERRY_KERNEL(count_visits, (int, n), (FERRY_INOUT(int32_t), visits), (FERRY_OUT(int32_t), lanes))
{
    FERRY_FOR(i, j) {
        visits[i * n + j] += 1;
        if (i == 0 && j == 0)
            *lanes = ferry_team_size();
    }
}

#if FERRY_HOST_CODE
#include <stdio.h>

enum { ROWS = 18, COLUMNS = 70, CELLS = ROWS * COLUMNS };

static ferry_status run(ferry_queue *queue, int launches, int32_t *cells)
{
    static int32_t visits[CELLS + 1];
    bool is_seen[1025] = {false};
    int blocks = 0;
    FERRY_TRY(ferry_copy(queue, cells, visits, sizeof visits));
    for (int k = 0; k < launches; k++) {
        FERRY_TRY(count_visits(queue, ferry_range(ROWS, COLUMNS), COLUMNS, cells, cells + CELLS));
        FERRY_TRY(ferry_copy(queue, visits, cells, sizeof visits));
        for (int at = 0; at < CELLS; at++) {
            if (visits[at] != k + 1)
                return ferry_fail(FERRY_ERROR_KERNEL, "%d visits in %d launches", visits[at],
                                  k + 1);
        }
        blocks += !is_seen[visits[CELLS]];
        is_seen[visits[CELLS]] = true;
    }
    printf("%d blocks, the last of %d lanes\n", blocks, visits[CELLS]);
    return FERRY_OK;
}

int main(int argc, char **argv)
{
    static ferry_queue *queue;
    int32_t *cells = NULL;
    ferry_status status = ferry_open(argv[1], &queue);
    if (status == FERRY_OK)
        status = FERRY_NEW(queue, &cells, CELLS + 1);
    if (status == FERRY_OK) {
        status = run(queue, (int)strtol(argv[2], NULL, 10), cells);
        ferry_free(queue, cells);
    }
    if (status == FERRY_OK && argc < 4)
        status = ferry_close(queue);
    if (status != FERRY_OK)
        fprintf(stderr, "%s\n", ferry_error());
    return status != FERRY_OK;
}
#endif
