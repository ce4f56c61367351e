#ifndef NDEBUG
#define NDEBUG
#endif

#include "requirements.h"

#include <ferry/require.h>

#include <assert.h>

FERRY_FUNCTION int32_t counted(FERRY_GLOBAL int32_t *count)
{
    return ++*count;
}

FERRY_KERNEL(count_conditions, (FERRY_OUT(int32_t), count))
{
    FERRY_FOR(i) {
        *count = 0;
        FERRY_REQUIRE(counted(count) < 0, "removed");
        assert(counted(count) < 0);
        FERRY_ABORT("removed");
        FERRY_WARN("removed");
        FERRY_ALWAYS_REQUIRE(counted(count) > 0, "kept");
    }
}
