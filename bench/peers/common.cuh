/* What the CUDA peers' files share. */
#ifndef BENCH_PEERS_COMMON_CUH
#define BENCH_PEERS_COMMON_CUH

#include <ferry/ferry.h>

#include <cuda_runtime.h>

namespace
{

constexpr int block = 256;

cudaStream_t stream_of(ferry_queue *queue)
{
    void *stream = nullptr;
    ferry_native_stream(queue, &stream);
    return static_cast<cudaStream_t>(stream);
}

ferry_status check(cudaError_t error)
{
    return error ? ferry_fail(FERRY_ERROR_DEVICE, "CUDA: %s", cudaGetErrorString(error)) : FERRY_OK;
}

unsigned blocks_for(int64_t n)
{
    return static_cast<unsigned>((n + block - 1) / block);
}

/* CUB's workspace is kept, so that only a first run allocates. */
template <typename Call> ferry_status with_workspace(Call call)
{
    static void *workspace;
    static size_t room;
    size_t bytes = 0;
    FERRY_TRY(check(call(nullptr, bytes)));
    if (bytes > room) {
        FERRY_TRY(check(cudaFree(workspace)));
        FERRY_TRY(check(cudaMalloc(&workspace, bytes)));
        room = bytes;
    }
    return check(call(workspace, bytes));
}

} // namespace

#endif
