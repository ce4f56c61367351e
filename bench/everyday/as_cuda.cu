/* The loops in plain CUDA: one iteration a thread, int indices, and every pointer restrict. */
#include "everyday.h"

#include "../peers/common.cuh"

#include <algorithm>
#include <initializer_list>

namespace
{

constexpr int most_blocks_beyond_x = 65535;

/* Of threads or iterations, the last index first. */
struct box {
    int x = 1, y = 1, z = 1;
};

constexpr box shapes[3][CUDA_SHAPES] = {
    {{256}, {256}, {32}, {64}, {128}, {192}, {384}, {512}, {1024}},
    {{32, 8}, {32, 8}, {32, 4}, {32, 16}, {16, 16}, {8, 32}, {64, 4}, {128, 2}, {256, 1}},
    {{32, 4, 2},
     {32, 4, 2},
     {32, 8, 1},
     {32, 4, 4},
     {32, 2, 2},
     {16, 4, 4},
     {64, 4, 1},
     {64, 2, 2},
     {128, 2, 1}}};

/* Beyond the first two, a shape is cut to short axes, and the slowest index gets those threads. */
box fitted(int rank, int shape, box extents)
{
    box threads = shapes[rank - 1][shape];
    const int all = threads.x * threads.y * threads.z;
    if (shape < 2 || rank == 1)
        return threads;
    threads.x = std::min(threads.x, extents.x);
    threads.y = all / threads.x / threads.z;
    if (rank == 3) {
        threads.y = std::min(threads.y, extents.y);
        threads.z = std::min(all / threads.x / threads.y, 64);
    }
    return threads;
}

template <typename Kernel, typename... Arguments>
ferry_status launch(ferry_queue *queue, Kernel kernel, int shape, std::initializer_list<int> bounds,
                    Arguments... arguments)
{
    const int rank = static_cast<int>(bounds.size()) / 2, *end = bounds.end();
    const box extents = {end[-1] - end[-2], rank > 1 ? end[-3] - end[-4] : 1,
                         rank > 2 ? end[-5] - end[-6] : 1};
    const box threads = fitted(rank, shape, extents);
    dim3 blocks((extents.x - 1) / threads.x + 1, (extents.y - 1) / threads.y + 1,
                (extents.z - 1) / threads.z + 1);
    if (rank > 1 && bounds.begin()[1] > most_blocks_beyond_x)
        std::swap(blocks.x, rank == 2 ? blocks.y : blocks.z);
    kernel<<<blocks, dim3(threads.x, threads.y, threads.z), 0, stream_of(queue)>>>(arguments...);
    return check(cudaGetLastError());
}

/* A shuffle within each warp, and one atomic for each block. */
template <typename T> __device__ void add_block(T *total, T sum)
{
    __shared__ T of_warps[32];
    const int thread = threadIdx.x + blockDim.x * threadIdx.y;
    for (int step = 16; step; step /= 2)
        sum += __shfl_down_sync(~0U, sum, step);
    if (thread % 32 == 0)
        of_warps[thread / 32] = sum;
    __syncthreads();
    if (thread >= 32)
        return;
    sum = thread < blockDim.x * blockDim.y / 32 ? of_warps[thread] : 0;
    for (int step = 16; step; step /= 2)
        sum += __shfl_down_sync(~0U, sum, step);
    if (thread == 0)
        atomicAdd(total, sum);
}

#define INDEX int
#define UNROLL _Pragma("unroll")
#define ATOMIC_ADD atomicAdd

// clang-format off
/* Only a grid's x has room for a long first index, so there the two trade places. */
#define THREAD(axis, block_axis) int(blockIdx.block_axis * blockDim.axis + threadIdx.axis)
#define TURNED(axis, other) (is_long ? THREAD(axis, other) : THREAD(axis, axis))
#define IF_INSIDE_2(i0, i1)                 \
    const int i = i0 + THREAD(x, x);        \
    if (i < i1)
#define IF_INSIDE_4(i0, i1, j0, j1)                           \
    const int i = i0 + TURNED(y, x), j = j0 + TURNED(x, y);   \
    if (i < i1 && j < j1)
#define IF_INSIDE_6(i0, i1, j0, j1, k0, k1)                                         \
    const int i = i0 + TURNED(z, x), j = j0 + THREAD(y, y), k = k0 + TURNED(x, z);  \
    if (i < i1 && j < j1 && k < k1)

#define FORMS(name, T, sizes, bounds, before, after, ...)                                       \
    template <bool has_constants>                                                               \
    __global__ void name##_kernel(int given_n, int given_m, const int *__restrict__ index,      \
                                  const T *__restrict__ a, const T *__restrict__ b,             \
                                  const T *__restrict__ c, T *__restrict__ x, T *__restrict__ y) \
    {                                                                                           \
        constexpr bool is_long = GPU_N sizes > most_blocks_beyond_x;                            \
        const int n = has_constants ? GPU_N sizes : given_n;                                    \
        const int m = has_constants ? M sizes : given_m;                                        \
        T sum = 0;                                                                              \
        BY_BOUNDS(IF_INSIDE, bounds) bounds { __VA_ARGS__ }                                     \
        after;                                                                                  \
    }                                                                                           \
    ferry_status run_##name(ferry_queue *queue, int shape, const loop_arguments *given)         \
    {                                                                                           \
        const int n = given->n, m = given->m;                                                   \
        before;                                                                                 \
        return launch(queue, shape ? name##_kernel<true> : name##_kernel<false>, shape,         \
                      {FERRY_SPREAD_ bounds}, PASS_ARGUMENTS(T, given));                        \
    }

#define LOOP(name, T, kind, sizes, length, bounds, ...) FORMS(name, T, sizes, bounds, , , __VA_ARGS__)
#define SUM(name, T, kind, sizes, length, bounds, ...)                                          \
    FORMS(name, T, sizes, bounds, cudaMemsetAsync(given->x, 0, sizeof(T), stream_of(queue)),    \
          add_block(x, sum), __VA_ARGS__)
#include "loops.h"
#undef LOOP
#undef SUM

} // namespace

#define SUM LOOP
#define LOOP(name, ...) run_##name,
cuda_loop *const cuda_loops[] = {
#include "loops.h"
};
// clang-format on
