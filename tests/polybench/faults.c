/* Spoils a right result in each way, and expects both kinds of check to notice. */
#include "suite.h"

#include "workloads/polybench/probes.h"

#include <string.h>

static void assert_caught(execution *s, const char *fault, const char *array)
{
    for (check_kind kind = CHECK_REFERENCE; kind <= CHECK_QUICK; kind++) {
        if (checked(s, kind) != FERRY_ERROR_KERNEL)
            fail_msg("%s: the check by %s missed %s in %s", s->problem->benchmark->name,
                     check_name(s->problem, s->rule), fault, array);
        assert_contains(ferry_error(), "wrong result");
    }
}

/* The host can write this device's memory. */
static void spoil_block(execution *s, int block, uint64_t *seed)
{
    const problem *p = s->problem;
    const char *name = p->benchmark->blocks[block].name;
    ferry_type type = p->benchmark->type;
    size_t bytes = (size_t)block_bytes(p, block);
    void *array = s->arrays.at[block], *right = test_malloc(bytes);
    memcpy(right, array, bytes);

    ferry_index count = block_count(p, block);
    ferry_index places[] = {0, random_below(seed, count), random_below(seed, count), count - 1};
    for (size_t k = 0; k < sizeof places / sizeof *places; k++) {
        double value = value_at(type, right, places[k]);
        double error = type == FERRY_I32 ? 1 : (fabs(value) + 1) * (type == FERRY_F32 ? 0.1 : 1e-8);
        store_value(type, array, places[k], value > 0 ? value - error : value + error);
        assert_caught(s, "one wrong element", name);
        if (type != FERRY_I32) {
            store_value(type, array, places[k], k % 2 ? NAN : INFINITY);
            assert_caught(s, "one element that is not finite", name);
        }
        memcpy(array, right, bytes);
    }
    memset(array, 0, bytes);
    assert_caught(s, "zeros", name);
    if (p->inputs.at[block]) {
        memcpy(array, p->inputs.at[block], bytes);
        assert_caught(s, "untouched input", name);
    }
    memcpy(array, right, bytes);
    test_free(right);
}

TEST(planted_faults_are_caught)
{
    if (!tests_the_host())
        skip_because("it runs beside openmp");
    uint64_t seed = 2;
    for (ferry_type type = FERRY_F32; type <= FERRY_F64; type++) {
        const benchmark *b;
        for (int index = 0; (b = benchmark_at(index, type)); index++) {
            if (!is_tested(b, VARIANT_NAIVE))
                continue;
            problem p = odd_problem(b, &seed, 25);
            execution s = launched(&p, VARIANT_NAIVE, false);
            for (int k = 0; b->blocks[k].name; k++)
                if (b->blocks[k].role & OUTPUT)
                    spoil_block(&s, k, &seed);
            assert_passes(&s, CHECK_REFERENCE);
            assert_passes(&s, CHECK_QUICK);
            assert_ok(execution_steps.poison(&s));
            assert_ok(execution_steps.reset(&s));
            assert_caught(&s, "a launch that did nothing", "any array");
            free_execution(&s);
            free_problem(&p);
        }
    }
}
