/* Runs each generated kernel on the devices that the arguments name, with its pointers placed in
 * every legal way, and compares all memory with what the plain loops leave. */
#include "census.h"
#include "shapes.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RESULT_COUNT = 2 + BIN_COUNT };
enum { A, B, X, TABLE, TOTALS, RESULTS, ARRAY_COUNT };
enum { APART = 0, X_IS_A = 2 }; /* in `placements` */

/* The arrays that a, b and x point into, and how many elements on. */
static const struct placement {
    const char *name;
    int b_in, x_in, b_shift, x_shift;
    bool in_one_allocation, from_malloc;
} placements[] = {{"apart", B, X, 0, 0, false, false},
                  {"b = a", A, X, 0, 0, false, false},
                  {"x = a", B, A, 0, 0, false, false},
                  {"x = b = a", A, A, 0, 0, false, false},
                  {"b = a + 1", A, X, 1, 0, false, false},
                  {"x = b + 1", B, B, 0, 1, false, false},
                  {"apart in one allocation", B, X, 0, 0, true, false},
                  {"x = b, from malloc", B, B, 0, 0, false, true}};

typedef struct {
    const trial *kernel;
    const struct placement *placed;
    trial_arguments numbers;
    size_t array_bytes;
    char *host; /* all arrays, one after another */
} attempt;

static void store(const trial *kernel, char *to, int64_t number)
{
    if (kernel->type == OF_FLOAT)
        memcpy(to, &(float){(float)number}, sizeof(float));
    else if (kernel->type == OF_DOUBLE)
        memcpy(to, &(double){(double)number}, sizeof(double));
    else
        memcpy(to, &number, kernel->element_bytes);
}

/* As a number, since a minimum of 0 and -0 may be either. */
static long double load(const trial *kernel, const char *from)
{
    union {
        float narrow;
        double wide;
        uint64_t whole;
    } element = {.whole = 0};
    memcpy(&element, from, kernel->element_bytes);
    if (kernel->type == OF_UNSIGNED)
        return (long double)element.whole;
    return kernel->type == OF_FLOAT ? element.narrow : element.wide;
}

static trial_arguments pointing_into(const attempt *tried, char *const *arrays,
                                     const int32_t *order)
{
    trial_arguments given = tried->numbers;
    size_t bytes = tried->kernel->element_bytes;
    given.order = order;
    given.a = arrays[A];
    given.b = arrays[tried->placed->b_in] + (size_t)tried->placed->b_shift * bytes;
    given.x = arrays[tried->placed->x_in] + (size_t)tried->placed->x_shift * bytes;
    given.table = arrays[TABLE];
    given.totals = arrays[TOTALS];
    given.results = arrays[RESULTS];
    return given;
}

static void check(ferry_status status, const attempt *tried)
{
    if (status == FERRY_OK)
        return;
    fprintf(stderr, "%s: %s\n", tried->kernel->name, ferry_error());
    exit(1);
}

static void *checked(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

/* Gives all the arrays as the device leaves them, for the caller to free. */
static char *run_on_device(ferry_queue *queue, const attempt *tried, ferry_shape shape)
{
    const struct placement *placed = tried->placed;
    size_t bytes = tried->array_bytes, n = (size_t)(tried->numbers.rows * tried->numbers.columns);
    char *arrays[ARRAY_COUNT], *left = checked(malloc(ARRAY_COUNT * bytes));
    int32_t *order;
    check(FERRY_NEW(queue, &order, (ferry_index)n), tried);
    check(ferry_copy(queue, order, tried->numbers.order, n * sizeof *order), tried);
    int allocations = placed->from_malloc ? 0 : placed->in_one_allocation ? 1 : ARRAY_COUNT;
    for (int k = 0; k < ARRAY_COUNT; k++) {
        if (k < allocations)
            check(FERRY_NEW(queue, &arrays[k], (ferry_index)bytes * ARRAY_COUNT / allocations),
                  tried);
        else
            arrays[k] = (allocations ? arrays[0] : left) + (size_t)k * bytes;
        check(ferry_copy(queue, arrays[k], tried->host + (size_t)k * bytes, bytes), tried);
    }
    trial_arguments given = pointing_into(tried, arrays, order);
    check(tried->kernel->launch(queue, shape, &given), tried);
    check(ferry_wait(queue), tried);
    for (int k = 0; allocations && k < ARRAY_COUNT; k++)
        check(ferry_copy(queue, left + (size_t)k * bytes, arrays[k], bytes), tried);
    for (int k = 0; k < allocations; k++)
        check(ferry_free(queue, arrays[k]), tried);
    check(ferry_free(queue, order), tried);
    return left;
}

static bool agrees(const ferry_device *device, const attempt *tried, const char *left)
{
    static const char *const names[] = {"a", "b", "x", "table", "totals", "results"};
    const trial *kernel = tried->kernel;
    if (memcmp(left, tried->host, ARRAY_COUNT * tried->array_bytes) == 0)
        return true;
    for (size_t at = 0; at < ARRAY_COUNT * tried->array_bytes; at += kernel->element_bytes) {
        if (memcmp(left + at, tried->host + at, kernel->element_bytes) == 0)
            continue;
        long double got = load(kernel, left + at), right = load(kernel, tried->host + at);
        if (got == right || (got != got && right != right))
            continue;
        printf("%s on %s (%s), %d by %d, %s: element %zu of %s is %Lg, not %Lg\n", kernel->name,
               device->name, device->target, (int)tried->numbers.rows, (int)tried->numbers.columns,
               tried->placed->name, at % tried->array_bytes / kernel->element_bytes,
               names[at / tried->array_bytes], got, right);
        return false;
    }
    return true;
}

static int32_t *random_order(ferry_index count, uint64_t *seed)
{
    int32_t *order = checked(calloc((size_t)count, sizeof *order));
    for (int32_t k = 0; k < count; k++) {
        int64_t other = random_below(seed, k + 1);
        order[k] = order[other];
        order[other] = k;
    }
    return order;
}

/* A kernel on a device, and where its random numbers have got to. */
typedef struct {
    ferry_queue *queue;
    const ferry_device *device;
    const trial *kernel, *plain;
    uint64_t seed;
} subject;

/* Makes the data, for try_shape to free. */
static attempt prepare(subject *tested, const struct placement *placed, extents size)
{
    const trial *kernel = tested->kernel;
    attempt tried = {.kernel = kernel, .placed = placed};
    trial_arguments *numbers = &tried.numbers;
    numbers->rows = size.rows;
    numbers->columns = size.columns;
    numbers->axis = (int)random_below(&tested->seed, kernel->slots);
    numbers->depth = (int)random_below(&tested->seed, kernel->slots);
    numbers->pitch = kernel->slots + kernel->has_spare_slot;
    ferry_index n = size.rows * size.columns;
    numbers->order = random_order(n, &tested->seed);

    tried.array_bytes =
        (size_t)(n * numbers->pitch + TABLE_MARGIN + RESULT_COUNT) * kernel->element_bytes;
    tried.host = checked(malloc(ARRAY_COUNT * tried.array_bytes));
    for (size_t at = 0; at < ARRAY_COUNT * tried.array_bytes; at += kernel->element_bytes)
        store(kernel, tried.host + at, random_below(&tested->seed, 21) - 8);
    return tried;
}

static bool try_shape(const subject *tested, attempt tried, ferry_shape shape)
{
    char *left = run_on_device(tested->queue, &tried, shape), *arrays[ARRAY_COUNT];
    count_launch(&shape);
    for (int k = 0; k < ARRAY_COUNT; k++)
        arrays[k] = tried.host + (size_t)k * tried.array_bytes;
    trial_arguments given = pointing_into(&tried, arrays, tried.numbers.order);
    tested->plain->launch(NULL, shape, &given);
    bool is_right = agrees(tested->device, &tried, left);
    free(left);
    free(tried.host);
    free((void *)tried.numbers.order);
    return is_right;
}

static bool is_check(const subject *tested)
{
    return strcmp(tested->device->backend, "check") == 0;
}

static bool is_possible(const subject *tested, const struct placement *placed)
{
    return (placed->b_shift + placed->x_shift == 0 || tested->kernel->has_spare_slot) &&
           (!placed->from_malloc || tested->device->uses_host_memory);
}

static bool try_placements(subject *tested)
{
    static const ferry_index widths[] = {6, 90, 700, 3000};
    const trial *kernel = tested->kernel;
    const size_t width_count = is_check(tested) ? 2 : 4;
    for (size_t p = 0; p < sizeof placements / sizeof *placements; p++) {
        for (size_t w = 0; w < width_count && is_possible(tested, &placements[p]); w++) {
            const extents size = few_rows(kernel, widths[w], &tested->seed);
            const attempt tried = prepare(tested, &placements[p], size);
            const ferry_shape usual = shape_for(kernel, size, &tested->seed);
            const ferry_shape tiled = with_any_tiles(usual, kernel, &tested->seed);
            /* A CPU's OpenCL takes a second to compile each. */
            const bool takes_tiles = tested->device->device_class == FERRY_GPU || full_tests();
            if (!try_shape(tested, tried, takes_tiles ? tiled : usual))
                return false;
        }
    }
    return true;
}

/* Inputs that alias get other code. */
static bool try_both_forms(subject *tested, extents size, ferry_shape shape)
{
    return try_shape(tested, prepare(tested, &placements[APART], size), shape) &&
           try_shape(tested, prepare(tested, &placements[X_IS_A], size), shape);
}

static bool try_register_budget(subject *tested)
{
    const extents size = few_rows(tested->kernel, 700, &tested->seed);
    ferry_shape shape = shape_for(tested->kernel, size, &tested->seed);
    shape = with_any_tiles(shape, tested->kernel, &tested->seed);
    return try_both_forms(tested, size, with_any_budget(shape, &tested->seed));
}

static bool try_default_versions(subject *tested)
{
    /* Long ranges of longer records would take minutes. */
    const int length_count = tested->kernel->slots <= 2 ? LENGTH_COUNT : FOR_DEEPENING;
    for (int length = 0; length < length_count; length++) {
        const extents size = long_range(tested->device, (range_length)length, &tested->seed);
        if (!try_both_forms(tested, size, shape_for(tested->kernel, size, &tested->seed)))
            return false;
    }
    return true;
}

static bool try_deepened_tiles(subject *tested)
{
    for (int k = 0; k < DEEPENING_COUNT; k++) {
        extents size;
        const ferry_shape shape =
            deepened_by_hand(tested->device, tested->kernel, k, &size, &tested->seed);
        if (!try_shape(tested, prepare(tested, &placements[k % 2 ? X_IS_A : APART], size), shape))
            return false;
    }
    return true;
}

/* `check` has no compiler, and so neither registers nor notes on a body to choose by. */
static bool try_kernel(ferry_queue *queue, const trial *kernel, const trial *plain)
{
    subject tested = {queue, ferry_queue_device(queue), kernel, plain,
                      strtoull(strchr(kernel->name, ' '), NULL, 10)};
    const bool has_tiles = kernel->shape < TEAMS && !kernel->has_results;
    if (!try_placements(&tested))
        return false;
    if (tested.device->device_class != FERRY_GPU)
        return true;
    if (is_check(&tested))
        return !has_tiles || try_deepened_tiles(&tested);
    return try_register_budget(&tested) && (!has_tiles || try_default_versions(&tested));
}

int main(int argc, char **argv)
{
    int wrong = 0;
    for (int d = 1; d < argc; d++) {
        ferry_queue *queue;
        if (ferry_open(argv[d], &queue) != FERRY_OK) {
            fprintf(stderr, "%s\n", ferry_error());
            return 1;
        }
        int count = 0, before = wrong;
        for (; ferry_trials[count].name; count++)
            wrong += !try_kernel(queue, &ferry_trials[count], &plain_trials[count]);
        printf("%s (%s): %d of %d kernels differ\n", argv[d], ferry_queue_device(queue)->target,
               wrong - before, count);
        report_launches(argv[d]);
        ferry_close(queue);
    }
    return wrong > 0 || argc < 2;
}
