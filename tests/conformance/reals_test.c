/* The real type's helpers, and random numbers. */
#include "harness/suite.h"
#include "kernels/reals.h"

#define QUOTED(truth) #truth,
static const char *const truths[] = {EACH_REAL_TRUTH(QUOTED)};

static void assert_all_hold(int32_t *verdicts, size_t real_bytes)
{
    fetch(verdicts);
    for (int k = 0; k < COUNT_OF(truths); k++) {
        describe_case("%s", truths[k]);
        assert_int_equal(verdicts[k], 1);
    }
    assert_int_equal(verdicts[COUNT_OF(truths)], real_bytes);
}

TEST(helpers_hold_in_double_precision)
{
    int32_t *verdicts = new_output(int32_t, COUNT_OF(truths) + 1);
    assert_ok(judge_doubles(queue, ferry_range(1), 1, twin(verdicts)));
    assert_all_hold(verdicts, sizeof(double));
}

TEST(helpers_hold_in_single_precision)
{
    int32_t *verdicts = new_output(int32_t, COUNT_OF(truths) + 1);
    assert_ok(judge_floats(queue, ferry_range(1), 1, twin(verdicts)));
    assert_all_hold(verdicts, sizeof(float));
}

/* The known answers that Random123 publishes for Philox4x32-10. */
TEST(philox_gives_its_published_blocks)
{
    static const struct {
        uint64_t key, stream, block;
        uint32_t words[4];
    } known[] = {
        {0, 0, 0, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
        {UINT64_MAX, UINT64_MAX, UINT64_MAX, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
        {0x299f31d0a4093822,
         0x0370734413198a2e,
         0x85a308d3243f6a88,
         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
    };
    ferry_random zeros = ferry_random_stream(0, 0);
    for (int k = 0; k < COUNT_OF(known); k++) {
        uint32_t *words = new_output(uint32_t, 4);
        assert_ok(draw_block(queue, ferry_range(4), known[k].key, known[k].stream, known[k].block,
                             twin(words)));
        for (int w = 0; w < 4; w++)
            words[w] = known[k].words[w];
    }
    for (int w = 0; w < 4; w++)
        assert_int_equal(ferry_random_u32(&zeros), known[0].words[w]);
    assert_twins_agree();
}

static uint64_t word_at(uint64_t key, ferry_index stream, uint64_t place)
{
    ferry_random random = ferry_random_stream(key, (uint64_t)stream);
    ferry_random_skip(&random, place);
    return ferry_random_u32(&random);
}

TEST(every_device_draws_the_hosts_numbers)
{
    enum { LIMIT = 5 };
    ferry_index n = range_length(), counts[LIMIT] = {0};
    uint64_t key = random_bits(&seed), *drawn = new_output(uint64_t, DRAWS * n);
    assert_ok(draw_numbers(queue, ferry_range(n), key, LIMIT, twin(drawn)));
    for (ferry_index i = 0; i < n; i++) {
        uint64_t *mine = drawn + DRAWS * i, place = 6;
        mine[0] = word_at(key, i, 0);
        mine[1] = word_at(key, i, 2) << 32 | word_at(key, i, 1);
        mine[2] = word_at(key, i, 3) >> 8;
        mine[3] = (word_at(key, i, 5) << 32 | word_at(key, i, 4)) >> 11;
        while ((mine[4] = word_at(key, i, place) % 8) >= LIMIT)
            place += 2;
        counts[mine[4]]++;
    }
    assert_twins_agree();
    for (int k = 0; k < LIMIT; k++)
        assert_true(fabs((double)counts[k] - (double)n / LIMIT) < 5 * sqrt((double)n / LIMIT));
}
