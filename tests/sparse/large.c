/* A matrix of more than 2^31 entries, nearly all of them zeros in the first column. */
#include "suite.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* The last rows are long enough to be shared among teams. */
enum { LENGTH = 1000, LAST_ROWS = 8, LAST_LENGTH = 9000, ROWS = INT32_MAX / LENGTH + 20 };

/* On the host, pages that are only read take no memory, and huge ones take few faults. */
static void *zeros(size_t bytes)
{
    char *array;
    if (ferry_queue_device(queue)->uses_host_memory) {
        array = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        assert_ptr_not_equal(array, MAP_FAILED);
        madvise(array, bytes, MADV_HUGEPAGE);
        return array;
    }
    assert_ok(FERRY_NEW(queue, &array, (ferry_index)bytes));
    assert_ok(ferry_fill(queue, array, (ferry_index)bytes, &(char){0}, 1));
    return array;
}

static void free_zeros(void *array, size_t bytes)
{
    if (ferry_queue_device(queue)->uses_host_memory)
        assert_int_equal(munmap(array, bytes), 0);
    else
        assert_ok(ferry_free(queue, array));
}

static void skip_unless_it_fits(const char *strategy)
{
    const ferry_device *device = ferry_queue_device(queue);
    if (!runs_everything() || !is_fast())
        skip_because("it needs a GPU, or openmp and FERRY_TEST_FULL=1");
    if (strcmp(strategy, "default") == 0 && !device->uses_host_memory)
        skip_because("one lane would take minutes");
    if ((!device->uses_host_memory || strcmp(strategy, "auto") == 0) &&
        (device->memory_bytes < UINT64_C(48) << 30 || device->max_allocation_bytes < UINT64_C(9)
                                                                                         << 30))
        skip_because("it needs 48 GiB");
}

STRATEGY_TEST(positions_beyond_31_bits)
{
    skip_unless_it_fits(*state);
    int64_t *offsets = calloc(ROWS + 1, sizeof *offsets);
    float *result = calloc(ROWS, sizeof *result);
    assert_true(offsets && result);
    for (int row = 0; row < ROWS; row++)
        offsets[row + 1] = offsets[row] + (row < ROWS - LAST_ROWS ? LENGTH : LAST_LENGTH);
    const ferry_index entries = offsets[ROWS], first_live = INT32_MAX - 5000;
    int32_t *columns = zeros((size_t)entries * sizeof *columns);
    float *values = zeros((size_t)entries * sizeof *values), *x;
    assert_ok(ferry_fill(queue, columns + first_live, entries - first_live, &(int32_t){1}, 4));
    assert_ok(ferry_fill(queue, values + first_live, entries - first_live, &(float){3}, 4));
    assert_ok(FERRY_NEW(queue, &x, 2 + ROWS));
    assert_ok(ferry_fill(queue, x, 2 + ROWS, &(float){7}, sizeof *x));
    assert_ok(ferry_fill(queue, x + 1, 1, &(float){5}, sizeof *x));

    const ferry_csr matrix = {ROWS, 2, entries, FERRY_I64, FERRY_F32, offsets, columns, values};
    ferry_spmv_plan *plan;
    assert_ok(
        ferry_spmv_plan_create(queue, &matrix, &(ferry_spmv_options){.strategy = *state}, &plan));
    assert_ok(ferry_spmv_f32(plan, 1, x, 1, x + 2));
    assert_ok(ferry_copy(queue, result, x + 2, ROWS * sizeof *result));
    for (int row = 0; row < ROWS; row++) {
        ferry_index live =
            offsets[row + 1] - (offsets[row] > first_live ? offsets[row] : first_live);
        assert_true(result[row] == (float)(7 + (live > 0 ? 15 * live : 0)));
    }
    ferry_spmv_plan_destroy(plan);
    assert_ok(ferry_free(queue, x));
    free_zeros(columns, (size_t)entries * sizeof *columns);
    free_zeros(values, (size_t)entries * sizeof *values);
    free(offsets);
    free(result);
}
