/* The arrays that a call is given, and those that it needs for itself. */
#ifndef FERRY_ALGORITHMS_ARRAYS_H
#define FERRY_ALGORITHMS_ARRAYS_H

#include <ferry/gather.h>

typedef struct array_argument {
    const char *name;
    const void *start;
    ferry_index count;
    size_t element_bytes;
    bool is_output;
    bool is_optional;                    /* NULL makes its count 0 */
    bool may_be_short;                   /* its count is cut to what its allocation holds */
    const struct array_argument *may_be; /* the input whose place it may take */
} array_argument;

/* Refuses arrays that the device cannot use, and an output that overlaps any other. */
ferry_status ferry_check_arrays(const ferry_queue *queue, const char *call, array_argument *arrays,
                                int count);

/* Refuses a NULL queue too. */
ferry_status ferry_check_count(const ferry_queue *queue, const char *call, const char *name,
                               ferry_index count);

ferry_status ferry_check_number_type(const char *call, ferry_type type);

/* Checks the queue and the two numbers, but not the array. */
ferry_status ferry_check_indices(const ferry_queue *queue, const char *call, ferry_indices indices);
array_argument ferry_index_array(ferry_indices indices);

/* Cuts one buffer into arrays. Without a `start`, it only adds up their bytes. */
typedef struct {
    char *start;
    size_t bytes;
} carving;

void *ferry_carve(carving *from, ferry_index count, size_t element_bytes);

/* Borrows the queue's buffer for what has been carved so far, so that carving can begin again. */
ferry_status ferry_borrow_carving(ferry_queue *queue, const char *call, carving *measured);

/* Of the offsets and indices into an array of that length. */
static inline int position_bytes(ferry_index count)
{
    return count > INT32_MAX ? sizeof(int64_t) : sizeof(int32_t);
}

#endif
