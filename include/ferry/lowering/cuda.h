/* Lowering for the cuda backend. NVRTC reads this, and the kernel file after it, as C++. */
#ifndef FERRY_LOWERING_CUDA_H
#define FERRY_LOWERING_CUDA_H

#include <ferry/lowering/gpu/c_as_cxx.h>

#include <ferry/lowering/gpu/quick_ptx.h>

#include <ferry/lowering/gpu/quick.h>

/* An exact division has a branch, which nothing in a recurrence can overlap. */
FERRY_INLINE_ float ferry_quick_reciprocal(float x)
{
    float inverse;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
    return inverse;
}
FERRY_INLINE_ double ferry_quick_reciprocal(double x)
{
    return 1 / x;
}

/* Lanes */

#define FERRY_WARP_ 32
#define FERRY_SYNC_SEGMENT_(width) __syncwarp(ferry_segment_mask_(width))
#define FERRY_SHUFFLE_WORD_(word, source, width) \
    __shfl_sync(ferry_segment_mask_(width), word, source, width)
#define FERRY_POPCOUNT_ __popc
#define FERRY_LEAVE_() asm volatile("exit;" : : : "memory")

FERRY_INLINE_ uint32_t ferry_segment_mask_(int width)
{
    return width == FERRY_WARP_ ? ~0U
                                : ((1U << width) - 1) << (threadIdx.x & (FERRY_WARP_ - width));
}

#include <ferry/lowering/gpu/votes_ptx.h>

/* Memory */

typedef uint4 ferry_four_words_;
#define FERRY_LOAD_ONCE_ __ldcs
#define FERRY_STORE_ONCE_ __stcs
#define FERRY_PREFETCH(address) ferry_prefetch_(address)

FERRY_INLINE_ void ferry_prefetch_(const void *address)
{
    asm volatile("prefetch.L2 [%0];" : : "l"(address));
}

#if __CUDA_ARCH__ >= 800
#define FERRY_COPY_ASYNC(vector, to, from) ferry_copy_async_<sizeof(vector)>(to, from)
#define FERRY_AWAIT_COPIES() (ferry_await_own_copies_(), FERRY_BARRIER())
#define FERRY_AWAIT_OLDER_COPIES(batches) (ferry_await_own_older_copies_(batches), FERRY_BARRIER())

template <int bytes> FERRY_INLINE_ void ferry_copy_async_(void *to, const void *from)
{
    uint32_t target = (uint32_t)__cvta_generic_to_shared(to);
    size_t source = __cvta_generic_to_global(from);
    if (bytes < 16)
        asm volatile("cp.async.ca.shared.global [%0], [%1], %2;"
                     :
                     : "r"(target), "l"(source), "n"(bytes)
                     : "memory");
    FERRY_UNROLL
    for (int done = 0; done + 16 <= bytes; done += 16)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                     :
                     : "r"(target + done), "l"(source + done)
                     : "memory");
}

FERRY_INLINE_ void ferry_await_own_copies_()
{
    asm volatile("cp.async.wait_all;" : : : "memory");
}

/* The instruction takes only a literal. Leaving fewer batches under way than asked is safe. */
template <int most = 7> FERRY_INLINE_ void ferry_await_own_older_copies_(int batches)
{
    if constexpr (most > 0) {
        if (batches < most)
            return ferry_await_own_older_copies_<most - 1>(batches);
    }
    asm volatile("cp.async.commit_group;\ncp.async.wait_group %0;" : : "n"(most) : "memory");
}

#include <ferry/lowering/gpu/tensor_cores.h>
#endif

#if __CUDA_ARCH__ >= 700
/* Lighter than two fences around an addition. */
#define FERRY_DRAW_TICKET_ ferry_draw_ticket_
FERRY_INLINE_ uint64_t ferry_draw_ticket_(uint64_t *counter)
{
    uint64_t ticket;
    asm volatile("atom.acq_rel.gpu.add.u64 %0, [%1], 1;" : "=l"(ticket) : "l"(counter) : "memory");
    return ticket;
}
#endif

#if __CUDA_ARCH__ >= 900
/* With dependent launch, a kernel starts before the one ahead has ended. The loop runs once, which
 * no compiler can tell: they move read-only loads ahead of a bare instruction, but not of a loop.
 */
#define FERRY_AWAIT_EARLIER_KERNEL_(work) ferry_await_earlier_kernel_(work.team_size)
FERRY_INLINE_ void ferry_await_earlier_kernel_(int lanes)
{
    FERRY_UNROLL_BY_(1)
    do
        asm volatile("griddepcontrol.wait;" : : : "memory");
    while ((lanes -= FERRY_MAX_TEAM_SIZE_) > 0);
}
#endif

/* Tells the backend, which reads the PTX, what each of an entry's parameters is. The first
 * three are Ferry's own. */
#define FERRY_LIST_PARAMETERS_(...) \
    asm volatile("// parameters: ---" FERRY_EACH_(FERRY_LIST_PARAMETER_, __VA_ARGS__))
#define FERRY_NOTE_RANGE_() asm volatile("// ferry-for")
#define FERRY_LIST_PARAMETER_(tuple) FERRY_PARAMETER_(FERRY_LETTER_, tuple)
#define FERRY_LETTER_(kind, type, name) FERRY_SECOND_(kind##LETTER_, "-")
#define FERRY_INPUT_LETTER_ ~, "i"
#define FERRY_POINTER_LETTER_ ~, "p"
#define FERRY_VIEW_LETTER_ ~, "p"

#include <ferry/lowering/gpu/kernels.h>

/* NVRTC often splits the assignment of a vector into a store for each element. */
FERRY_TRANSFER_(whole, FERRY_BITS_, at[e], __stwb(at + e, value.pieces[e]))
#undef FERRY_STORE
#define FERRY_STORE(vector, address, value) ferry_store_whole_<vector>(address, value)

#endif
