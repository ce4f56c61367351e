/* The front of every sort: its arguments, its memory, and values that are not words. */
#include "algorithms/key_order.h"
#include "algorithms/position_kernels.h"
#include "algorithms/segments/sweep.h"
#include "algorithms/sort/kernels.h"
#include "algorithms/sort/method.h"
#include "runtime/queue.h"

static ferry_status check_values(const char *call, const ferry_sort_options *options,
                                 ferry_index count)
{
    const size_t bytes = options->value_bytes;
    if (options->values && (bytes < 1 || bytes > INT16_MAX))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: a value has 1 to %d bytes, not %zu", call,
                          INT16_MAX, bytes);
    if (options->values || !options->sorted_values)
        return FERRY_OK;
    if ((bytes != sizeof(int32_t) && bytes != sizeof(int64_t)) ||
        bytes < (size_t)position_bytes(count))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: without values, value_bytes is that of an index, so %s8 and not %zu",
                          call, count > INT32_MAX ? "" : "4 or ", bytes);
    if ((uintptr_t)options->sorted_values % bytes != 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: sorted_values is not aligned for indices",
                          call);
    return FERRY_OK;
}

static ferry_status check_job(const sort_job *job, const ferry_sort_options *options)
{
    const ferry_index count = job->count;
    const bool has_values = options->values || options->sorted_values;
    FERRY_TRY(ferry_check_count(job->queue, job->name, "the count", count));
    FERRY_TRY(check_values(job->name, options, count));
    array_argument arrays[5] = {
        {"keys", job->in.keys, count, job->key_bytes, .is_output = false},
        {"sorted", job->out.keys, count, job->key_bytes, true, .is_optional = has_values,
         .may_be = &arrays[0]},
        {"values", options->values, count, options->value_bytes, .is_optional = true},
        {"sorted_values", options->sorted_values, count, options->value_bytes, true,
         .is_optional = !has_values, .may_be = &arrays[2]}};
    if (options->segments.has_keys_)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: a sort's segments are from ferry_by_offsets",
                          job->name);
    if (options->segments.has_offsets_)
        FERRY_TRY(
            ferry_check_segments(job->queue, job->name, options->segments, count, &arrays[4]));
    return ferry_check_arrays(job->queue, job->name, arrays, 5);
}

static bool are_words(const ferry_sort_options *options)
{
    const size_t bytes = options->value_bytes;
    return !options->values ||
           ((bytes == 4 || bytes == 8) &&
            ((uintptr_t)options->values | (uintptr_t)options->sorted_values) % bytes == 0);
}

static sort_method *method_for(const sort_job *job)
{
    if (job->comparison)
        return ferry_merge_sort;
    return ferry_queue_device(job->queue)->device_class == FERRY_GPU ? ferry_radix_sort_by_tiles
                                                                     : ferry_radix_sort_by_spans;
}

/* Values of other sizes follow the keys' indices. */
static ferry_status carve_and_sort(sort_job job, const ferry_sort_options *options, carving *memory)
{
    job.in.values = (void *)options->values;
    job.out.values = options->sorted_values;
    job.value_bytes = options->sorted_values ? (int)options->value_bytes : 0;
    if (!are_words(options)) {
        job.value_bytes = position_bytes(job.count);
        job.in.values = NULL;
        job.out.values = ferry_carve(memory, job.count, (size_t)job.value_bytes);
    }
    if (!job.wants_keys)
        job.out.keys = ferry_carve(memory, job.count, job.key_bytes);
    job.state = ferry_carve(memory, 1, sizeof *job.state);
    carving afterwards = *memory;
    job.spare.keys = ferry_carve(memory, job.count, job.key_bytes);
    job.spare.values =
        job.value_bytes ? ferry_carve(memory, job.count, (size_t)job.value_bytes) : NULL;
    FERRY_TRY(method_for(&job)(&job, memory));
    if (are_words(options))
        return FERRY_OK;

    const bool is_in_place = options->values == options->sorted_values;
    void *copy = ferry_carve(&afterwards, is_in_place ? job.count : 0, options->value_bytes);
    memory->bytes = memory->bytes > afterwards.bytes ? memory->bytes : afterwards.bytes;
    if (!memory->start)
        return FERRY_OK;
    if (is_in_place)
        FERRY_TRY(
            ferry_copy(job.queue, copy, options->values, (size_t)job.count * options->value_bytes));
    return move_elements(job.queue, job.count, options->value_bytes, job.out.values,
                         job.value_bytes, NULL, job.comparison ? &job.state->longest : NULL,
                         is_in_place ? copy : options->values, options->sorted_values);
}

static ferry_status sort(sort_job job, const ferry_sort_options *options)
{
    FERRY_TRY(check_job(&job, options));
    if (job.count == 0 && !options->segments.has_offsets_)
        return FERRY_OK;
    job.wants_keys = job.out.keys;
    job.segments = options->segments;
    carving memory = {0};
    FERRY_TRY(carve_and_sort(job, options, &memory));
    FERRY_TRY(ferry_borrow_carving(job.queue, job.name, &memory));
    const ferry_status status = carve_and_sort(job, options, &memory);
    ferry_return_buffer(job.queue);
    return status;
}

static const ferry_sort_options defaults = {0};

ferry_status ferry_sort_by_(ferry_queue *queue, const char *name,
                            const ferry_comparison_ *comparison, ferry_index count,
                            const void *keys, void *sorted, const ferry_sort_options *options)
{
    options = options ? options : &defaults;
    if (options->first_bit || options->end_bit)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: only integers have a range of bits", name);
    return sort((sort_job){queue, name, count, comparison->key_bytes, .in.keys = (void *)keys,
                           .out.keys = sorted, .order.is_descending = options->descending,
                           .comparison = comparison},
                options);
}

static ferry_status take_bits(sort_job *job, const ferry_sort_options *options)
{
    const int width = job->key_bytes == sizeof(uint32_t) ? 32 : 64;
    job->first_bit = options->first_bit;
    job->end_bit = options->end_bit ? options->end_bit : width;
    if (job->first_bit < 0 || job->end_bit < 1 || job->end_bit > width ||
        job->first_bit >= job->end_bit)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: the bits from %d to %d are not some of a key's %d", job->name,
                          job->first_bit, job->end_bit, width);
    if (job->order.is_float && job->end_bit - job->first_bit < width)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: only integers have a range of bits",
                          job->name);
    job->order.mask = (UINT64_C(2) << (job->end_bit - 1)) - (UINT64_C(1) << job->first_bit);
    return FERRY_OK;
}

ferry_status ferry_sort(ferry_queue *queue, ferry_type type, ferry_index count, const void *keys,
                        void *sorted, const ferry_sort_options *options)
{
    options = options ? options : &defaults;
    FERRY_TRY(ferry_check_number_type(__func__, type));
    sort_job job = {queue,
                    __func__,
                    count,
                    ferry_type_bytes(type),
                    .in.keys = (void *)keys,
                    .out.keys = sorted,
                    .order = order_of(type, options->descending)};
    FERRY_TRY(take_bits(&job, options));
    if (options->segments.has_offsets_)
        job.comparison = job.key_bytes == 4 ? ferry_ranks_u32 : ferry_ranks_u64;
    return sort(job, options);
}
