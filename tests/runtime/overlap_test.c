/* The search for shared bytes, beside marking each byte. */
#include "runtime/overlap.h"
#include "support/cases.h"

#include <string.h>

enum { MOST_AXES = 3, ROOM = 512, ROUNDS = 20000 };

typedef struct {
    ferry_index extent[MOST_AXES], stride[MOST_AXES];
    unsigned char uses[ROOM];
    bool repeats;
    strided_bytes bytes;
} sample;

static const char memory[ROOM];

static void mark(sample *array, int axis, ferry_index at)
{
    if (axis == array->bytes.rank || axis == sizeof array->extent / sizeof *array->extent) {
        for (ferry_index k = at; k < at + array->bytes.run_bytes; k++) {
            array->repeats |= array->uses[k];
            array->uses[k] = 1;
        }
        return;
    }
    for (ferry_index i = 0; i < array->extent[axis]; i++)
        mark(array, axis + 1, at + i * array->stride[axis]);
}

static void draw(sample *array, uint64_t *seed)
{
    memset(array, 0, sizeof *array);
    ferry_index first = random_below(seed, 40);
    array->bytes.start = memory + first;
    array->bytes.run_bytes = 1 + random_below(seed, 4);
    array->bytes.rank = (int)random_below(seed, MOST_AXES + 1);
    array->bytes.extent = array->extent;
    array->bytes.stride = array->stride;
    for (int d = 0; d < MOST_AXES; d++) {
        array->extent[d] = 1 + random_below(seed, 4);
        array->stride[d] = random_below(seed, 40);
    }
    mark(array, 0, first);
}

TEST(the_answers_are_exact)
{
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        sample a, b;
        draw(&a, &seed);
        draw(&b, &seed);
        bool shared = false;
        for (int k = 0; k < ROOM; k++)
            shared |= a.uses[k] & b.uses[k];
        assert_int_equal(ferry_share_bytes(a.bytes, b.bytes, INT64_MAX), shared);
        assert_true(ferry_share_bytes(a.bytes, b.bytes, 1) >= shared);
        assert_int_equal(ferry_overlaps_itself(a.bytes), a.repeats);
    }
}

TEST(blocks_and_interleavings_take_few_steps)
{
    enum { FEW = 8, SIDE = 1 << 20 };
    const ferry_index extent[] = {SIDE, SIDE}, rows[] = {64 * (ferry_index)SIDE, 16};
    strided_bytes left = {memory, 8, 2, extent, rows}, right = left;
    right.start = memory + 8;
    assert_false(ferry_share_bytes(left, right, FEW));

    const ferry_index pitch = 512;
    left = (strided_bytes){memory, 256, 1, extent, &pitch};
    right = (strided_bytes){memory + 256, 256, 1, extent, &pitch};
    assert_false(ferry_share_bytes(left, right, FEW));
}

int main(void)
{
    return run_cases(NULL);
}
