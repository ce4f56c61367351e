/* Runs each generated kernel on the devices that the arguments name, with its pointers placed in
 * every legal way, and compares all memory with what the plain loops leave. */
#include "support/support.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RESULT_COUNT = 2 + BIN_COUNT, SCRATCH_BYTES = 512 * sizeof(double) };
enum { TILE_CHOICES = 5 };
enum { A, B, X, TABLE, TOTALS, RESULTS, ARRAY_COUNT };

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

static ferry_shape shape_for(const attempt *tried, int team_size)
{
    ferry_index rows = tried->numbers.rows, columns = tried->numbers.columns;
    switch (tried->kernel->shape) {
    case RANGE_1D:
        return ferry_range(rows * columns);
    case RANGE_2D:
        return ferry_bounds(FIRST_ROW, FIRST_ROW + rows, FIRST_COLUMN, FIRST_COLUMN + columns);
    case RANGE_3D:
        return ferry_range(rows, 1, columns);
    case TEAMS:
        return ferry_with_scratch(ferry_teams(rows, team_size), SCRATCH_BYTES);
    default:
        return ferry_teams(rows, (int)columns);
    }
}

/* Ferry's own tiles, or others: of odd lanes, and with iterations down and across. A range of
 * three indices has one value of its second. */
static ferry_shape with_tiles(ferry_shape range, trial_shape form, int64_t choice)
{
    static const struct {
        int lanes_down, lanes_across, down, across;
    } tiles[] = {{3, 7, 1, 1}, {1, 32, 2, 1}, {2, 32, 1, 4}, {2, 5, 2, 3}};
    if (choice >= TILE_CHOICES - 1 || form > RANGE_3D)
        return range;
    const int high = tiles[choice].lanes_down, wide = tiles[choice].lanes_across;
    const int down = tiles[choice].down, across = tiles[choice].across;
    if (form == RANGE_1D)
        return ferry_with_iterations(ferry_with_lanes(range, high * wide), down * across);
    if (form == RANGE_2D)
        return ferry_with_iterations(ferry_with_lanes(range, high, wide), down, across);
    return ferry_with_iterations(ferry_with_lanes(range, high, 1, wide), down, 1, across);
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

static bool try_once(ferry_queue *queue, const trial *kernel, const trial *plain,
                     const struct placement *placed, ferry_index most_columns, uint64_t *seed)
{
    static const int team_sizes[] = {FERRY_AUTO, 1, 33};
    attempt tried = {.kernel = kernel, .placed = placed};
    trial_arguments *numbers = &tried.numbers;
    if (kernel->most_columns && kernel->most_columns < most_columns)
        most_columns = kernel->most_columns;
    numbers->rows = 1 + random_below(seed, 5);
    numbers->columns = 1 + most_columns / 2 + random_below(seed, most_columns / 2);
    numbers->axis = (int)random_below(seed, kernel->slots);
    numbers->depth = (int)random_below(seed, kernel->slots);
    numbers->pitch = kernel->slots + kernel->has_spare_slot;
    ferry_index n = numbers->rows * numbers->columns;
    int32_t *order = random_order(n, seed);
    numbers->order = order;

    tried.array_bytes =
        (size_t)(n * numbers->pitch + TABLE_MARGIN + RESULT_COUNT) * kernel->element_bytes;
    tried.host = checked(malloc(ARRAY_COUNT * tried.array_bytes));
    for (size_t at = 0; at < ARRAY_COUNT * tried.array_bytes; at += kernel->element_bytes)
        store(kernel, tried.host + at, random_below(seed, 21) - 8);

    ferry_shape shape = shape_for(&tried, team_sizes[random_below(seed, 3)]);
    /* A CPU's OpenCL takes a second to compile each. */
    const ferry_device *device = ferry_queue_device(queue);
    const int64_t tiles = random_below(seed, TILE_CHOICES);
    if (device->device_class == FERRY_GPU || full_tests())
        shape = with_tiles(shape, kernel->shape, tiles);
    char *left = run_on_device(queue, &tried, shape), *arrays[ARRAY_COUNT];
    for (int k = 0; k < ARRAY_COUNT; k++)
        arrays[k] = tried.host + (size_t)k * tried.array_bytes;
    trial_arguments given = pointing_into(&tried, arrays, order);
    plain->launch(NULL, shape, &given);
    bool is_right = agrees(device, &tried, left);
    free(left);
    free(tried.host);
    free(order);
    return is_right;
}

static bool try_kernel(ferry_queue *queue, const trial *kernel, const trial *plain)
{
    static const ferry_index widths[] = {6, 90, 700, 3000};
    const ferry_device *device = ferry_queue_device(queue);
    size_t width_count = strcmp(device->backend, "check") == 0 ? 2 : 4;
    uint64_t seed = strtoull(strchr(kernel->name, ' '), NULL, 10);
    for (size_t p = 0; p < sizeof placements / sizeof *placements; p++) {
        const struct placement *placed = &placements[p];
        if ((placed->b_shift + placed->x_shift && !kernel->has_spare_slot) ||
            (placed->from_malloc && !device->uses_host_memory))
            continue;
        for (size_t w = 0; w < width_count; w++) {
            if (!try_once(queue, kernel, plain, placed, widths[w], &seed))
                return false;
        }
    }
    return true;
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
        ferry_close(queue);
    }
    return wrong > 0 || argc < 2;
}
