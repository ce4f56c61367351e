/* Sorts and what is built on them. A call that failed is made again, on the same inputs. */
#include "scenarios.h"

#include <ferry/select.h>
#include <ferry/sort.h>
#include <ferry/sparse.h>

enum { COUNT = 5 };
static const int32_t bins[COUNT] = {2, 0, 2, 1, 0};
static const float weights[COUNT] = {1, 2, 4, 8, 16};

static void play_sorts(const fixture *on)
{
    static const float totals[] = {18, 8, 5}, flagged[] = {1, 4};
    int32_t *keys = upload(on, bins, sizeof bins), *sorted;
    float *values = upload(on, weights, sizeof weights), *moved, *sums;
    uint8_t *flags = upload(on, (uint8_t[COUNT]){0, 0, 0, 1, 1}, COUNT);
    ferry_index count = 0;
    STEP(FERRY_NEW(on->queue, &sorted, COUNT));
    STEP(FERRY_NEW(on->queue, &moved, COUNT));
    STEP(FERRY_NEW(on->queue, &sums, 3));
    const ferry_sort_options options = {
        .end_bit = 2, .values = values, .sorted_values = moved, .value_bytes = sizeof *values};
    STEP(ferry_sort(on->queue, FERRY_I32, COUNT, keys, sorted, &options));
    STEP(ferry_segments_reduce(on->queue, FERRY_F32, ferry_by_keys(FERRY_I32, sorted, NULL, &count),
                               COUNT, moved, sums));
    EXPECT(count == 3);
    STEP(ferry_select(on->queue, FERRY_KEEP, COUNT, flags, moved, values, sizeof *values, &count));
    EXPECT(count == 2);
    expect_and_free(on, sums, totals, sizeof totals);
    expect_and_free(on, values, flagged, sizeof flagged);
    expect_and_free(on, keys, bins, sizeof bins);
    LAST_STEP(ferry_free(on->queue, sorted));
    LAST_STEP(ferry_free(on->queue, moved));
    LAST_STEP(ferry_free(on->queue, flags));
}

static void play_assembly(const fixture *on)
{
    int32_t *places = upload(on, bins, sizeof bins);
    float *values = upload(on, weights, sizeof weights), diagonal[3];
    ferry_csr matrix;
    STEP(ferry_csr_from_coo(on->queue, &(ferry_coo){3, 3, COUNT, FERRY_F32, places, places, values},
                            &matrix));
    STEP(ferry_copy(on->queue, diagonal, matrix.values, sizeof diagonal));
    EXPECT(matrix.entries == 3 && diagonal[0] == 18 && diagonal[1] == 8 && diagonal[2] == 5);
    LAST_STEP(ferry_csr_free(on->queue, &matrix));
    expect_and_free(on, places, bins, sizeof bins);
    expect_and_free(on, values, weights, sizeof weights);
}

const scenario sorts = {"sorts", play_sorts, false}, assembly = {"assembly", play_assembly, false};
