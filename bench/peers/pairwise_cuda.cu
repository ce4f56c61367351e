#include "common.cuh"
#include "pairwise.h"

#define LAW_FUNCTION __device__ __forceinline__
#include "../pairwise_law.h"

namespace
{

/* A thread keeps `items` targets in registers, and a block stages sources in shared memory. */
template <int threads, int items>
__global__ void __launch_bounds__(threads)
    forces_kernel(int target_count, int source_count, const particle *__restrict__ targets,
                  const particle *__restrict__ sources, float *__restrict__ forces)
{
    __shared__ particle staged[threads];
    const int mine = blockIdx.x * threads * items + threadIdx.x;
    particle own[items];
    float3 sum[items] = {};
#pragma unroll
    for (int t = 0; t < items; t++)
        own[t] = targets[mine + t * threads];
    for (int first = 0; first < source_count; first += threads) {
        __syncthreads();
        staged[threadIdx.x] = sources[first + threadIdx.x];
        __syncthreads();
#pragma unroll 8
        for (int s = 0; s < threads; s++) {
            const particle source = staged[s];
#pragma unroll
            for (int t = 0; t < items; t++) {
                const float dx = own[t].x - source.x, dy = own[t].y - source.y,
                            dz = own[t].z - source.z;
                const float scale = force_over_distance(dx, dy, dz, own[t].charge * source.charge);
                sum[t].x += scale * dx;
                sum[t].y += scale * dy;
                sum[t].z += scale * dz;
            }
        }
    }
#pragma unroll
    for (int t = 0; t < items; t++) {
        forces[mine + t * threads] = sum[t].x;
        forces[target_count + mine + t * threads] = sum[t].y;
        forces[2 * target_count + mine + t * threads] = sum[t].z;
    }
}

template <int threads, int items> ferry_status launch(ferry_queue *queue, const pairwise_problem *p)
{
    static_assert(PARTICLE_GRAIN % (threads * items) == 0, "blocks are whole");
    forces_kernel<threads, items>
        <<<p->target_count / (threads * items), threads, 0, stream_of(queue)>>>(
            p->target_count, p->source_count, p->targets, p->sources, p->forces);
    return check(cudaGetLastError());
}

} // namespace

#define SHAPE(threads, items)                                           \
    {                                                                   \
        "CUDA, " #threads " threads of " #items, launch<threads, items> \
    }

const pairwise_peer *cuda_pairwise_peers(void)
{
    static const pairwise_peer peers[] = {SHAPE(256, 1),     SHAPE(128, 2), SHAPE(256, 2),
                                          SHAPE(128, 4),     SHAPE(256, 4), SHAPE(128, 8),
                                          {nullptr, nullptr}};
    return peers;
}
