/* A sum takes one launch: each block adds its part with an atomic, to a scalar that the halo kernel
 * has cleared. That is the quickest way, though its rounding varies from run to run. */
#include "conduction.h"

#include "common.cuh"

#include <algorithm>
#include <cmath>
#include <utility>

namespace
{

constexpr int warp = 32, block_width = 128, block_height = block / block_width;

__device__ double warp_sum(double value)
{
    for (int distance = warp / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(~0U, value, distance);
    return value;
}

__device__ void add_block(double value, double *total)
{
    __shared__ double of_warps[block / warp];
    const int thread = threadIdx.y * blockDim.x + threadIdx.x;
    value = warp_sum(value);
    if (thread % warp == 0)
        of_warps[thread / warp] = value;
    __syncthreads();
    if (thread >= warp)
        return;
    value = warp_sum(thread < block / warp ? of_warps[thread] : 0);
    if (thread == 0)
        atomicAdd(total, value);
}

__global__ void reflect(int width, double *field, double *next_p_dot_q, double *next_r_dot_r)
{
    const int k = 1 + blockIdx.x * block + threadIdx.x, last = width - 1;
    if (k == 1)
        *next_p_dot_q = *next_r_dot_r = 0;
    if (k >= last)
        return;
    const double top = field[width + k], bottom = field[(last - 1) * width + k];
    const double left = field[k * width + 1], right = field[k * width + last - 1];
    field[k] = top;
    field[last * width + k] = bottom;
    field[k * width] = left;
    field[k * width + last] = right;
}

__device__ double outflow(int width, const double *north, const double *west, const double *u,
                          int at)
{
    return north[at] * (u[at] - u[at - width]) + north[at + width] * (u[at] - u[at + width]) +
           west[at] * (u[at] - u[at - 1]) + west[at + 1] * (u[at] - u[at + 1]);
}

/* A thread keeps its column, and the blocks take turns down the rows. */
template <typename Body> __device__ void each_inner_cell(int width, Body body)
{
    const int j = 1 + blockIdx.x * block_width + threadIdx.x;
    if (j >= width - 1)
        return;
    for (int i = 1 + blockIdx.y * block_height + threadIdx.y; i < width - 1;
         i += gridDim.y * block_height)
        body(i * width + j);
}

__global__ void start(int width, const double *__restrict__ north, const double *__restrict__ west,
                      const double *__restrict__ u, double *__restrict__ r, double *__restrict__ p,
                      double *r_dot_r)
{
    double sum = 0;
    each_inner_cell(width, [&](int at) {
        const double residual = -outflow(width, north, west, u, at);
        r[at] = p[at] = residual;
        sum += residual * residual;
    });
    add_block(sum, r_dot_r);
}

__global__ void multiply(int width, const double *__restrict__ north,
                         const double *__restrict__ west, const double *__restrict__ p,
                         double *__restrict__ q, double *p_dot_q)
{
    double sum = 0;
    each_inner_cell(width, [&](int at) {
        const double here = p[at], product = here + outflow(width, north, west, p, at);
        q[at] = product;
        sum += here * product;
    });
    add_block(sum, p_dot_q);
}

__device__ double quotient(double above, double below)
{
    return below == 0 ? 0 : above / below;
}

__global__ void descend(int cells, const double *__restrict__ old_r_dot_r,
                        const double *__restrict__ p_dot_q, const double *__restrict__ p,
                        const double *__restrict__ q, double *__restrict__ u,
                        double *__restrict__ r, double *r_dot_r)
{
    const double alpha = quotient(*old_r_dot_r, *p_dot_q);
    double sum = 0;
    for (int at = blockIdx.x * block + threadIdx.x; at < cells; at += gridDim.x * block) {
        const double residual = r[at] - alpha * q[at];
        u[at] += alpha * p[at];
        r[at] = residual;
        sum += residual * residual;
    }
    add_block(sum, r_dot_r);
}

__global__ void turn(int cells, const double *__restrict__ old_r_dot_r,
                     const double *__restrict__ r_dot_r, const double *__restrict__ r,
                     double *__restrict__ p)
{
    const double beta = quotient(*r_dot_r, *old_r_dot_r);
    for (int at = blockIdx.x * block + threadIdx.x; at < cells; at += gridDim.x * block)
        p[at] = r[at] + beta * p[at];
}

/* A grid has no more blocks than the card holds at once, which keeps the atomics few. */
template <typename Kernel> unsigned resident_blocks(const plate *on, Kernel kernel)
{
    int on_a_unit = 1;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&on_a_unit, kernel, block, 0);
    return on_a_unit * ferry_queue_device(on->queue)->compute_units;
}

struct grids {
    unsigned side, descend, turn;
    dim3 inner;
};

grids grids_for(const plate *on)
{
    const unsigned side = on->width - 2, whole = blocks_for(on->width * on->width);
    const unsigned across = (side + block_width - 1) / block_width;
    const unsigned down = std::clamp(resident_blocks(on, multiply) / across, 1U,
                                     (side + block_height - 1) / block_height);
    return {blocks_for(side), std::min(whole, resident_blocks(on, descend)),
            std::min(whole, resident_blocks(on, turn)), dim3(across, down)};
}

ferry_status fetch(cudaStream_t stream, const double *scalar, double *value)
{
    static double *pinned;
    if (!pinned)
        FERRY_TRY(check(cudaMallocHost(&pinned, sizeof *pinned)));
    FERRY_TRY(check(cudaGetLastError()));
    FERRY_TRY(
        check(cudaMemcpyAsync(pinned, scalar, sizeof *pinned, cudaMemcpyDeviceToHost, stream)));
    FERRY_TRY(check(cudaStreamSynchronize(stream)));
    *value = *pinned;
    return FERRY_OK;
}

ferry_status take_step(const plate *on, const grids &grid, long *iterations)
{
    cudaStream_t stream = stream_of(on->queue);
    const int width = static_cast<int>(on->width), cells = width * width;
    const dim3 tile(block_width, block_height);
    double *r_dot_r = on->r_dot_r[0], *old_r_dot_r = on->r_dot_r[1], seen;

    reflect<<<grid.side, block, 0, stream>>>(width, on->u, on->p_dot_q, r_dot_r);
    start<<<grid.inner, tile, 0, stream>>>(width, on->north, on->west, on->u, on->r, on->p,
                                           r_dot_r);
    FERRY_TRY(fetch(stream, r_dot_r, &seen));
    const double goal = PLATE_TOLERANCE * PLATE_TOLERANCE * seen;
    for (int done = 0; !(seen <= goal); done += on->test_interval) {
        if (!std::isfinite(seen) || done > cells)
            return ferry_fail(FERRY_ERROR_KERNEL, "a step does not converge");
        for (int k = 0; k < on->test_interval; k++) {
            std::swap(r_dot_r, old_r_dot_r);
            reflect<<<grid.side, block, 0, stream>>>(width, on->p, on->p_dot_q, r_dot_r);
            multiply<<<grid.inner, tile, 0, stream>>>(width, on->north, on->west, on->p, on->q,
                                                      on->p_dot_q);
            descend<<<grid.descend, block, 0, stream>>>(cells, old_r_dot_r, on->p_dot_q, on->p,
                                                        on->q, on->u, on->r, r_dot_r);
            turn<<<grid.turn, block, 0, stream>>>(cells, old_r_dot_r, r_dot_r, on->r, on->p);
        }
        FERRY_TRY(fetch(stream, r_dot_r, &seen));
        *iterations += on->test_interval;
    }
    return FERRY_OK;
}

} // namespace

ferry_status cuda_advance(const plate *on, long steps, long *iterations)
{
    const grids grid = grids_for(on);
    for (long step = 0; step < steps; step++)
        FERRY_TRY(take_step(on, grid, iterations));
    return FERRY_OK;
}
