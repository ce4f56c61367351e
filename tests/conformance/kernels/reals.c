#define JUDGE judge_doubles
#include "reals_typed.h"

#include <ferry/random.h>

FERRY_KERNEL(draw_numbers, (uint64_t, key), (uint64_t, limit), (FERRY_OUT(uint64_t), drawn))
{
    FERRY_FOR(i) {
        ferry_random random = ferry_random_stream(key, (uint64_t)i);
        drawn[DRAWS * i] = ferry_random_u32(&random);
        drawn[DRAWS * i + 1] = ferry_random_u64(&random);
        drawn[DRAWS * i + 2] = (uint64_t)ldexpf(ferry_random_f32(&random), 24);
        drawn[DRAWS * i + 3] = (uint64_t)ldexp(ferry_random_f64(&random), 53);
        drawn[DRAWS * i + 4] = ferry_random_below(&random, limit);
    }
}

FERRY_KERNEL(draw_block, (uint64_t, key), (uint64_t, stream), (uint64_t, block),
             (FERRY_OUT(uint32_t), words))
{
    FERRY_FOR(i) {
        ferry_random random = ferry_random_stream(key, stream);
        ferry_random_block_(&random, block);
        words[i] = (uint32_t)(random.ready_[i / 2] >> i % 2 * 32);
    }
}
