#include "algorithms/arrays.h"
#include "algorithms/sort/kernels.h"

ferry_status ferry_find_bounds(ferry_queue *queue, ferry_type type, ferry_bound bound,
                               ferry_index sorted_count, const void *sorted, ferry_index count,
                               const void *sought, int64_t *places)
{
    FERRY_TRY(ferry_check_count(queue, __func__, "sorted_count", sorted_count));
    FERRY_TRY(ferry_check_count(queue, __func__, "the count", count));
    FERRY_TRY(ferry_check_number_type(__func__, type));
    if ((unsigned)bound > FERRY_UPPER_BOUND)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %d is not a ferry_bound", __func__,
                          (int)bound);
    const size_t bytes = ferry_type_bytes(type);
    array_argument arrays[] = {{"sorted", sorted, sorted_count, bytes, .is_output = false},
                               {"sought", sought, count, bytes, .is_output = false},
                               {"places", places, count, sizeof *places, .is_output = true}};
    FERRY_TRY(ferry_check_arrays(queue, __func__, arrays, 3));
    return BY_WIDTH(bytes, ferry_find_bounds, queue, ferry_range(count), order_of(type, false),
                    bound == FERRY_UPPER_BOUND, sorted_count, sorted, sought, places);
}
