/* Sizes that are not square, and no multiple of any tile. */
#include "suite.h"

#include "workloads/polybench/replay.h"

#include <string.h>

static bool counts_steps(const size_field *size)
{
    return !strcmp(size->name, "TSTEPS") || !strcmp(size->name, "TMAX") ||
           !strcmp(size->name, "NITER");
}

static bool has_equal_sizes(const problem *p)
{
    for (int s = 0; p->benchmark->sizes[s].name; s++)
        for (int earlier = 0; earlier < s; earlier++)
            if (p->sizes[earlier] == p->sizes[s])
                return true;
    return false;
}

problem odd_problem(const benchmark *b, uint64_t *seed, int largest)
{
    problem p = problem_of(b, random_below(seed, 2), 0);
    for (int k = 0; b->blocks[k].name; k++)
        if (shape_of(&p, k).axes == 3 && largest > 45)
            largest = 15 + largest / 5;
    do {
        for (int s = 0; b->sizes[s].name; s++)
            p.sizes[s] = counts_steps(&b->sizes[s]) ? 2 + random_below(seed, 4 + largest / 20)
                                                    : (5 + random_below(seed, largest - 4)) | 1;
    } while (has_equal_sizes(&p) || require_legal_sizes(&p) != FERRY_OK);
    assert_ok(make_inputs(&p));
    return p;
}

static void assert_same_bits(const execution *s, const execution *again, const char *how)
{
    const problem *p = s->problem;
    for (int k = 0; p->benchmark->blocks[k].name; k++)
        if (s->outputs.at[k] &&
            memcmp(s->outputs.at[k], again->outputs.at[k], (size_t)block_bytes(p, k)) != 0)
            fail_msg("%s %s differs %s", p->benchmark->name, variant_names[s->kind], how);
}

static void replay(execution *s)
{
    s->replay = REPLAY_ALWAYS;
    assert_ok(choose_replay(s, &(target){.device = ferry_queue_device(queue), .queue = queue}));
    assert_non_null(s->graph);
    assert_ok(execution_steps.poison(s));
    assert_ok(execution_steps.reset(s));
    assert_ok(execution_steps.launch(s));
    assert_passes(s, CHECK_NONE);
}

static void try_variants(problem *p)
{
    for (variant_kind kind = 0; kind < VARIANT_COUNT; kind++) {
        if (!is_tested(p->benchmark, kind))
            continue;
        execution s = launched(p, kind, true);
        assert_passes(&s, CHECK_REFERENCE);
        assert_passes(&s, CHECK_QUICK);
        execution again = launched(p, kind, false);
        assert_passes(&again, CHECK_NONE);
        assert_same_bits(&s, &again, "in a second run");
        if (kind != VARIANT_REFERENCE) {
            replay(&again);
            assert_same_bits(&s, &again, "as a graph");
        }
        free_execution(&again);
        free_execution(&s);
    }
    free_problem(p);
}

TEST(odd_sizes_agree_with_the_reference)
{
    const ferry_device *device = ferry_queue_device(queue);
    bool is_slow = is_sampled() || is_check_device(device);
    int rounds = is_slow ? 1 : device->device_class == FERRY_GPU ? 6 : full_tests() ? 4 : 2;
    uint64_t seed = 1;
    for (int round = 0; round < rounds; round++) {
        for (ferry_type type = FERRY_F32; type <= FERRY_F64; type++) {
            for (int index = 0; benchmark_at(index, type); index++) {
                problem p =
                    odd_problem(benchmark_at(index, type), &seed, is_slow ? 15 : 41 + 60 * round);
                try_variants(&p);
            }
        }
    }
}

TEST(smallest_sizes_agree_with_the_reference)
{
    for (ferry_type type = FERRY_F32; type <= FERRY_F64; type++) {
        for (int index = 0; benchmark_at(index, type); index++) {
            problem p = {.benchmark = benchmark_at(index, type)};
            do {
                for (int s = 0; p.benchmark->sizes[s].name; s++)
                    p.sizes[s]++;
            } while (require_legal_sizes(&p) != FERRY_OK);
            assert_ok(make_inputs(&p));
            try_variants(&p);
        }
    }
}
