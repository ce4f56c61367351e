/* A kernel that lacks a barrier, to show that the race detector would notice one. */
#include <ferry/kernel.h>

enum { LANES = 8 };

FERRY_KERNEL(rotate_without_barrier, (FERRY_OUT(int32_t), out))
{
    FERRY_SCRATCH(int32_t, staged, LANES);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_LANES(lane)
            staged[lane] = (int32_t)lane;
        FERRY_LANES(lane)
            out[team * LANES + lane] = staged[(lane + 1) % LANES];
    }
}

#if FERRY_HOST_CODE
#include <stdio.h>

static ferry_status run(ferry_queue *queue)
{
    int32_t *out;
    FERRY_TRY(FERRY_NEW(queue, &out, LANES));
    ferry_shape shape = ferry_with_scratch(ferry_teams(1, LANES), LANES * sizeof *out);
    FERRY_TRY(rotate_without_barrier(queue, shape, out));
    return ferry_free(queue, out);
}

int main(void)
{
    ferry_queue *queue;
    if (ferry_open("opencl", &queue) == FERRY_OK && run(queue) == FERRY_OK &&
        ferry_close(queue) == FERRY_OK)
        return 0;
    fprintf(stderr, "%s\n", ferry_error());
    return 1;
}
#endif
