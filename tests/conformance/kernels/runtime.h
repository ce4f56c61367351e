/* Work for the tests of queues and refusals. */
#ifndef CONFORMANCE_RUNTIME_H
#define CONFORMANCE_RUNTIME_H

#include <ferry/kernel.h>

enum { SIZED_TEAM = 24 };

/* Two steps with different keys give another result in the other order. */
FERRY_FUNCTION uint32_t stepped(uint32_t x, uint32_t key)
{
    return (x ^ x >> 7) * 2654435761U + key;
}

FERRY_DECLARE_KERNEL(step_range, (uint32_t, key), (FERRY_INOUT(uint32_t), x));
FERRY_DECLARE_KERNEL(step_teams, (uint32_t, key), (FERRY_INOUT(uint32_t), x));
FERRY_DECLARE_KERNEL(step_sized_teams, (uint32_t, key), (FERRY_INOUT(uint32_t), x));
FERRY_DECLARE_KERNEL(add_up, (FERRY_IN(uint32_t), x), (FERRY_RESULT(uint64_t), sum));

#endif
