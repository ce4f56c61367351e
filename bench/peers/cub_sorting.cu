#include "cub_sorting.h"

#include "common.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_select.cuh>

namespace
{

struct is_below {
    uint64_t limit;
    __device__ bool operator()(uint64_t x) const
    {
        return x < limit;
    }
};

template <typename K>
ferry_status sort_pairs(ferry_queue *queue, int n, const void *keys, void *sorted,
                        const uint32_t *values, uint32_t *sorted_values)
{
    return with_workspace([=](void *workspace, size_t &bytes) {
        return cub::DeviceRadixSort::SortPairs(workspace, bytes, static_cast<const K *>(keys),
                                               static_cast<K *>(sorted), values, sorted_values, n,
                                               0, 8 * sizeof(K), stream_of(queue));
    });
}

template <typename T>
ferry_status sum_segments(ferry_queue *queue, int segments, const int32_t *offsets, const void *in,
                          void *out)
{
    return with_workspace([=](void *workspace, size_t &bytes) {
        return cub::DeviceSegmentedReduce::Sum(workspace, bytes, static_cast<const T *>(in),
                                               static_cast<T *>(out), segments, offsets,
                                               offsets + 1, stream_of(queue));
    });
}

} // namespace

ferry_status cub_sort(ferry_queue *queue, int n, int key_bytes, const void *keys, void *sorted,
                      const uint32_t *values, uint32_t *sorted_values)
{
    if (values)
        return (key_bytes == 4 ? sort_pairs<uint32_t> : sort_pairs<uint64_t>)(queue, n, keys,
                                                                              sorted, values,
                                                                              sorted_values);
    return with_workspace([=](void *workspace, size_t &bytes) {
        return cub::DeviceRadixSort::SortKeys(workspace, bytes, static_cast<const uint32_t *>(keys),
                                              static_cast<uint32_t *>(sorted), n, 0, 32,
                                              stream_of(queue));
    });
}

ferry_status cub_select(ferry_queue *queue, int n, const uint8_t *flags, uint64_t limit,
                        const uint64_t *in, uint64_t *out, int64_t *kept)
{
    return with_workspace([=](void *workspace, size_t &bytes) {
        return flags ? cub::DeviceSelect::Flagged(workspace, bytes, in, flags, out, kept, n,
                                                  stream_of(queue))
                     : cub::DeviceSelect::If(workspace, bytes, in, out, kept, n, is_below{limit},
                                             stream_of(queue));
    });
}

ferry_status cub_segment_sums(ferry_queue *queue, int element_bytes, int segments,
                              const int32_t *offsets, const void *in, void *out)
{
    return (element_bytes == 4 ? sum_segments<float> : sum_segments<double>)(queue, segments,
                                                                             offsets, in, out);
}
