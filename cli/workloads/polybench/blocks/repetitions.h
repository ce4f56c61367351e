/* Identical repetitions run side by side, one in each element of a vector. Each adds zeros of its
 * own from memory and stores its results, so no compiler can tell that they are alike.
 *
 * A repetition has independent parts. An item is one part of one batch of repetitions, and teams
 * take the items in turn. */
#ifndef POLYBENCH_REPETITIONS_H
#define POLYBENCH_REPETITIONS_H

#include "workloads/indices.h"
#include "workloads/polybench/typed.h"

enum { BATCH = 128, WIDEST_VECTOR = 16, REPEATED_WIDTH = FERRY_VECTOR_BYTES / sizeof(uint32_t) };
typedef FERRY_VECTOR(uint32_t, REPEATED_WIDTH) repeated;

typedef struct {
    ferry_index repetitions, count, teams, lanes;
} batches;

#if FERRY_HOST_CODE
/* A GPU's vectors hold four numbers, and it needs several teams on each unit to hide its loads. */
UNTIMED batches plan_batches(const ferry_device *device, ferry_index repetitions, int batch,
                             ferry_index parts)
{
    bool is_gpu = device->device_class == FERRY_GPU;
    ferry_index count = divide_up(repetitions, batch),
                most = device->compute_units * (is_gpu ? 16 : 1);
    return (batches){repetitions, count, lesser(lesser(count, most) * lesser(parts, most), most),
                     is_gpu ? BATCH / 4 : 1};
}

static inline ferry_shape teams_for(batches plan)
{
    return ferry_teams(plan.teams, (int)plan.lanes);
}
#endif

#endif
