/* Kernels on offsets and indices, which the algorithms share. Such an array has the `bytes` beside
 * it. */
#ifndef FERRY_ALGORITHMS_POSITION_KERNELS_H
#define FERRY_ALGORITHMS_POSITION_KERNELS_H

#include <ferry/sort.h>

#define POSITIONS_WITH_BYTES(name) (FERRY_INOUT(const int32_t), name), (int32_t, name##_bytes)

/* Over the offsets. Gives the longest segment, or INT64_MAX unless they rise from 0 to `count`. */
FERRY_DECLARE_KERNEL(ferry_find_longest_segment, POSITIONS_WITH_BYTES(offsets),
                     (ferry_index, segments), (ferry_index, count),
                     (FERRY_RESULT(ferry_index), longest));

/* Over the indices. Gives the first that is outside the limit, or INT64_MAX. */
FERRY_DECLARE_KERNEL(ferry_find_stray_index, POSITIONS_WITH_BYTES(indices), (ferry_index, limit),
                     (FERRY_RESULT(ferry_index), stray));

/* Over at least *segments, of which it gives the lengths. */
FERRY_DECLARE_KERNEL(ferry_measure_segments, POSITIONS_WITH_BYTES(offsets),
                     (FERRY_INOUT(const ferry_index), segments), (ferry_index, room),
                     (FERRY_OUT(int64_t), lengths));

/* Over the cuts of a merge path, `tile` apart. If there is a `longest`, faulty offsets fail. If
 * there is a `found`, it is the number of segments, and more than `segments` fail. */
FERRY_DECLARE_KERNEL(ferry_cut_merge_path, POSITIONS_WITH_BYTES(offsets), (ferry_index, segments),
                     (ferry_index, count), (ferry_index, tile),
                     (FERRY_INOUT(const ferry_index), longest),
                     (FERRY_INOUT(const ferry_index), found), (FERRY_OUT(ferry_cut_), cuts));

/* Over a merge sort's tiles and one more. Without offsets all keys are one segment, and it sets the
 * state. */
FERRY_DECLARE_KERNEL(ferry_find_tile_heads, (ferry_merging_, job),
                     (FERRY_INOUT(const int32_t), offsets), (ferry_index, segments),
                     (FERRY_INOUT(ferry_merge_state_), state),
                     (FERRY_OUT(ferry_tile_head_), heads));

/* Over both sides of each tile. */
FERRY_DECLARE_KERNEL(ferry_find_crossed_cuts, (ferry_merging_, job),
                     (FERRY_INOUT(const ferry_index), longest),
                     (FERRY_INOUT(const ferry_tile_head_), heads),
                     (FERRY_INOUT(const ferry_index), cuts), (FERRY_RESULT(ferry_index), cross));

/* Over elements and their words, of 1 or 4 bytes. Element k is from[sources[k]]. Unless they are
 * NULL, `moved` limits k, and a `longest` of faulty offsets stops all. */
FERRY_DECLARE_KERNEL(ferry_move_words, POSITIONS_WITH_BYTES(sources), (ferry_index, words),
                     (int32_t, word_bytes), (FERRY_INOUT(const ferry_index), moved),
                     (FERRY_INOUT(const ferry_index), longest), (FERRY_INOUT(const uint8_t), from),
                     (FERRY_OUT(uint8_t), to));

#if FERRY_HOST_CODE
static inline ferry_status move_elements(ferry_queue *queue, ferry_index count,
                                         size_t element_bytes, const int32_t *sources,
                                         int source_bytes, const ferry_index *moved,
                                         const ferry_index *longest, const void *from, void *to)
{
    const int32_t word = ((uintptr_t)from | (uintptr_t)to | element_bytes) % 4 ? 1 : 4;
    const ferry_index words = (ferry_index)element_bytes / word;
    return ferry_move_words(queue, ferry_range(count, words), sources, source_bytes, words, word,
                            moved, longest, from, to);
}
#endif

#endif
