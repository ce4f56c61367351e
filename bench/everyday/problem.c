#include "problem.h"

#include "data_kernels.h"

enum { SEED_OF_X = 1, SEED_OF_Y, SEED_OF_A, SEED_OF_B, SEED_OF_C, SEED_OF_INDEX };

// clang-format off
#define SUM LOOP
#define LOOP(loop, T, its_kind, sizes, its_length, bounds, ...)                            \
    static problem describe_##loop(bool on_gpu)                                            \
    {                                                                                      \
        const int n = on_gpu ? GPU_N sizes : CPU_N sizes, m = M sizes;                     \
        return (problem){.name = #loop, .kind = its_kind, .type = OF_##T,                  \
                         .element_bytes = sizeof(T), .length = its_length,                 \
                         .shape = ferry_bounds bounds, .given = {.n = n, .m = m}};         \
    }
#include "loops.h" // NOLINT(misc-redundant-expression)
#undef LOOP

#define LOOP(name, ...) describe_##name,
static problem (*const descriptions[])(bool on_gpu) = {
#include "loops.h" // NOLINT(readability-duplicate-include)
};
// clang-format on

const int loop_count = sizeof descriptions / sizeof *descriptions;

const char *loop_name(int number)
{
    return descriptions[number](false).name;
}

static ferry_status randomise(const problem *of, void *array, uint64_t seed)
{
    return make_random(of->queue, ferry_range(of->length), of->type, seed, 256, array);
}

ferry_status open_problem(ferry_queue *queue, int number, problem *opened)
{
    *opened = descriptions[number](ferry_queue_device(queue)->device_class == FERRY_GPU);
    opened->queue = queue;
    opened->number = number;
    loop_arguments *given = &opened->given;
    void **arrays[] = {&given->a, &given->b,        &given->c,       &given->x,
                       &given->y, &opened->right_x, &opened->right_y};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        FERRY_TRY(ferry_allocate(queue, arrays[k], opened->length, opened->element_bytes));
    FERRY_TRY(FERRY_NEW(queue, &given->index, given->n));
    FERRY_TRY(randomise(opened, given->a, SEED_OF_A));
    FERRY_TRY(randomise(opened, given->b, SEED_OF_B));
    FERRY_TRY(randomise(opened, given->c, SEED_OF_C));
    return make_random(queue, ferry_range(given->n), OF_uint32_t, SEED_OF_INDEX, (uint32_t)given->n,
                       (char *)given->index);
}

void close_problem(problem *opened)
{
    const loop_arguments *given = &opened->given;
    void *arrays[] = {given->index, given->a, given->b,        given->c,
                      given->x,     given->y, opened->right_x, opened->right_y};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        ferry_free(opened->queue, arrays[k]);
}

ferry_status reset_outputs(void *of_problem)
{
    const problem *of = of_problem;
    FERRY_TRY(randomise(of, of->given.x, SEED_OF_X));
    return randomise(of, of->given.y, SEED_OF_Y);
}

static ferry_status differences(const problem *of, const void *got, const void *expected,
                                int64_t *count)
{
    return count_differences(of->queue, ferry_range(of->length), of->type, got, expected, count);
}

ferry_status learn_answer(problem *of, ferry_status (*peer)(void *state), void *state)
{
    const size_t bytes = (size_t)of->length * of->element_bytes;
    int64_t changed;
    FERRY_TRY(reset_outputs(of));
    FERRY_TRY(peer(state));
    FERRY_TRY(ferry_copy(of->queue, of->right_x, of->given.x, bytes));
    FERRY_TRY(ferry_copy(of->queue, of->right_y, of->given.y, bytes));
    FERRY_TRY(reset_outputs(of));
    FERRY_TRY(differences(of, of->given.x, of->right_x, &changed));
    return changed ? FERRY_OK
                   : ferry_fail(FERRY_ERROR_KERNEL, "%s: the peer changed nothing", of->name);
}

ferry_status check_against_answer(void *of_problem)
{
    const problem *of = of_problem;
    int64_t in_x, in_y;
    FERRY_TRY(differences(of, of->given.x, of->right_x, &in_x));
    FERRY_TRY(differences(of, of->given.y, of->right_y, &in_y));
    return in_x + in_y == 0
               ? FERRY_OK
               : ferry_fail(FERRY_ERROR_KERNEL, "%" PRId64 " elements differ from the peer's",
                            in_x + in_y);
}
