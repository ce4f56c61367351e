#include "check.h"

#include "data_kernels.h"
#include "harness/measure.h"

#include <inttypes.h>

/* Of some indices, modulo 2^64. */
typedef struct {
    uint64_t count, sum, squares;
} moments;

static void add_index(moments *all, ferry_index index)
{
    all->count++;
    all->sum += (uint64_t)index;
    all->squares += (uint64_t)index * (uint64_t)index;
}

/* Every load is at an entry plus a base, and its word is a quadratic of that. So the sum over all
 * pairs follows from one pass over the entries and one over the bases. */
static uint64_t expected_checksum(const spatter_plan *plan)
{
    const spatter_layout layout = plan->layout;
    spatter_role side = spatter_form_of(&plan->config)->read;
    bool is_sparse = side != SPATTER_NO_ROLE;
    moments entries = {0}, bases = {0};
    for (ferry_index j = 0; j < layout.length; j++)
        add_index(&entries, is_sparse ? spatter_entry(&plan->config, side, j) : j);
    for (ferry_index i = 0, slot = 0; i < layout.count; i++) {
        add_index(&bases, is_sparse
                              ? layout.read_delta * spatter_base_index(layout.seed, layout.count, i)
                              : layout.length * slot);
        slot = slot + 1 < plan->config.wrap ? slot + 1 : 0;
    }
    uint64_t sum = entries.sum * bases.count + bases.sum * entries.count;
    uint64_t squares =
        entries.squares * bases.count + 2 * entries.sum * bases.sum + bases.squares * entries.count;
    return SPATTER_SQUARE_FACTOR * squares + SPATTER_LINEAR_FACTOR * sum +
           SPATTER_CONSTANT_TERM * entries.count * bases.count;
}

static ferry_status check_loads(const spatter_buffers *b)
{
    uint64_t got, expected = expected_checksum(b->plan);
    FERRY_TRY(sum_of_words(b->queue, b->sums, b->plan->teams, &got));
    if (got != expected)
        return WRONG_RESULT("the checksum of the loads is %#" PRIx64 ", not %#" PRIx64, got,
                            expected);
    return FERRY_OK;
}

/* The last iteration that stores to a block's slot, or -1 if none does. */
static ferry_index last_to_store(const spatter_layout *layout, ferry_index block, ferry_index slot)
{
    ferry_index own_slot = slot / layout->rows;
    spatter_worker worker =
        spatter_start_worker(SPATTER_TO_DENSE, *layout, block, slot % layout->rows);
    ferry_index steps = (worker.end - worker.i + layout->stride - 1) / layout->stride;
    if (own_slot >= layout->slots || own_slot >= steps)
        return -1;
    return worker.i + (steps - 1 - (steps - 1 - own_slot) % layout->slots) * layout->stride;
}

static ferry_status compare_dense(void *buffers, ferry_index first, ferry_index count,
                                  const void *elements)
{
    const spatter_plan *plan = ((const spatter_buffers *)buffers)->plan;
    const spatter_layout *layout = &plan->layout;
    const uint64_t *got = elements;
    for (ferry_index k = 0; k < count;) {
        ferry_index block = (first + k) / layout->dense_stride;
        ferry_index place = (first + k) % layout->dense_stride, j = place % layout->length;
        ferry_index i = last_to_store(layout, block, place / layout->length);
        ferry_index base = layout->read_delta * spatter_base_index(layout->seed, layout->count, i);
        ferry_index run = spatter_min(layout->length - j, layout->dense_stride - place);
        for (ferry_index end = spatter_min(k + run, count); k < end; k++, j++) {
            uint64_t expected =
                i < 0 ? SPATTER_POISON
                      : spatter_word_at(base + spatter_entry(&plan->config, SPATTER_MAIN, j));
            if (got[k] != expected)
                return WRONG_RESULT("dense element %" PRId64 " is %#" PRIx64 ", not %#" PRIx64,
                                    first + k, got[k], expected);
        }
    }
    return FERRY_OK;
}

/* The buffer may take gigabytes and the stores may number billions, so the device goes through
 * them, with kernels as plain as the definition. */
static ferry_status find_wrong_cell(const spatter_buffers *b, int64_t *cell)
{
    const spatter_layout layout = b->plan->layout;
    const spatter_kernel_form *form = spatter_form_of(&b->plan->config);
    bool stands_still = layout.read_delta == 0 && layout.write_delta == 0;
    ferry_shape distinct = ferry_range(stands_still ? layout.slots : layout.count, layout.length);
    FERRY_TRY(spatter_mark_cells(b->queue, distinct, layout, form->read != SPATTER_NO_ROLE,
                                 b->patterns[form->read], b->patterns[form->write],
                                 b->patterns[form->inner], b->destination));
    return spatter_find_wrong_cell(b->queue, ferry_range(b->plan->destination_length),
                                   b->destination, cell);
}

ferry_status spatter_rehearse_check(const spatter_buffers *b)
{
    return spatter_writes_sparse(b->plan->move) ? find_wrong_cell(b, NULL) : FERRY_OK;
}

static ferry_status check_sparse(const spatter_buffers *b)
{
    int64_t cell = 0;
    FERRY_TRY(find_wrong_cell(b, &cell));
    if (cell == INT64_MAX)
        return FERRY_OK;
    uint64_t word;
    FERRY_TRY(ferry_copy(b->queue, &word, b->destination + cell, sizeof word));
    if (word == SPATTER_MISSED)
        return WRONG_RESULT("cell %" PRId64 " was never written", cell);
    return WRONG_RESULT("cell %" PRId64 " holds %#" PRIx64 ", which was not sent to it", cell,
                        word);
}

ferry_status spatter_check_stores(const spatter_buffers *b)
{
    if (spatter_writes_sparse(b->plan->move))
        return check_sparse(b);
    if (b->plan->move == SPATTER_TO_NOWHERE)
        return FERRY_OK;
    spatter_buffers context = *b;
    return inspect_array(b->queue, b->destination, b->plan->destination_length, sizeof(uint64_t),
                         compare_dense, &context);
}

ferry_status spatter_check(const spatter_buffers *b)
{
    FERRY_TRY(check_loads(b));
    return spatter_check_stores(b);
}
