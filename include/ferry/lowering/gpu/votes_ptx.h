/* NVIDIA's votes, for ranks.h. */
#ifndef FERRY_LOWERING_GPU_VOTES_PTX_H
#define FERRY_LOWERING_GPU_VOTES_PTX_H

#include <ferry/lowering/gpu/ptx.h>

#define FERRY_AGREEING_ ferry_agreeing_

/* In this form the assembler gets all of a byte's predicates with one instruction. */
FERRY_INLINE_ uint32_t ferry_agreeing_(uint32_t word, uint32_t bit)
{
    uint32_t lanes;
    FERRY_ASM_ volatile("{ .reg .pred p; .reg .b32 t; and.b32 t, %1, %2; setp.ne.u32 p, t, 0;\n"
                        "vote.sync.ballot.b32 %0, p, 0xffffffff; @!p not.b32 %0, %0; }"
                        : "=r"(lanes)
                        : "r"(word), "r"(bit));
    return lanes;
}

#endif
