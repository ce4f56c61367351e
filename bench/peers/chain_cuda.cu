#include "chain.h"

#include "common.cuh"

namespace
{

__global__ void one_link(int length, double a, const double *__restrict__ x, double *__restrict__ y)
{
    const int i = blockIdx.x * block + threadIdx.x;
    if (i < length)
        y[i] = a * y[i] + x[i];
}

} // namespace

ferry_status cuda_chain_record(const chain *work, void **graph)
{
    cudaStream_t stream = stream_of(work->queue);
    FERRY_TRY(check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal)));
    for (int link = 0; link < work->links; link++)
        one_link<<<blocks_for(work->length), block, 0, stream>>>(work->length, work->a, work->x,
                                                                 work->y);
    cudaGraph_t captured;
    FERRY_TRY(check(cudaStreamEndCapture(stream, &captured)));
    cudaGraphExec_t ready = nullptr;
    const cudaError_t error = cudaGraphInstantiate(&ready, captured, 0);
    cudaGraphDestroy(captured);
    *graph = ready;
    return check(error);
}

ferry_status cuda_chain_replay(const chain *work, void *graph)
{
    return check(cudaGraphLaunch(static_cast<cudaGraphExec_t>(graph), stream_of(work->queue)));
}

void cuda_chain_destroy(void *graph)
{
    if (graph)
        cudaGraphExecDestroy(static_cast<cudaGraphExec_t>(graph));
}
