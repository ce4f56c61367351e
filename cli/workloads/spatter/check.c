#include "check.h"

#include "measure.h"

#include <inttypes.h>
#include <stdlib.h>

/* Returns the checksum. */
static uint64_t gather_serially(const spatter_plan *plan, uint64_t *dense)
{
    const spatter_layout layout = plan->layout;
    const int64_t *pattern = plan->config->pattern.entries;
    uint64_t checksum = 0;
    for (ferry_index place = 0; place < plan->dense_length; place++)
        dense[place] = SPATTER_POISON;
    for (ferry_index i = 0; i < layout.count; i++) {
        uint64_t *slot = dense + i / layout.block_length * layout.dense_stride +
                         i % layout.block_length % layout.slots * layout.length;
        for (ferry_index j = 0; j < layout.length; j++) {
            slot[j] = spatter_sparse_word(pattern[j] + layout.delta * i);
            checksum += slot[j];
        }
    }
    return checksum;
}

static ferry_status compare_dense(void *context, ferry_index first, ferry_index count,
                                  const void *elements)
{
    const uint64_t *expected = (const uint64_t *)context + first, *got = elements;
    for (ferry_index k = 0; k < count; k++)
        if (got[k] != expected[k])
            return WRONG_RESULT("dense element %" PRId64 " is %#" PRIx64 ", not %#" PRIx64,
                                first + k, got[k], expected[k]);
    return FERRY_OK;
}

/* The dense buffers show only the last iterations; the checksum vouches for the rest. */
static ferry_status check_gather(const spatter_plan *plan, const spatter_buffers *buffers)
{
    uint64_t got;
    FERRY_TRY(ferry_copy(buffers->queue, &got, buffers->checksum, sizeof got));
    uint64_t *dense = calloc((size_t)plan->dense_length, sizeof *dense);
    if (!dense)
        return out_of_host_memory();
    uint64_t expected = gather_serially(plan, dense);
    ferry_status status =
        got != expected ? WRONG_RESULT("the checksum of the loads is %#" PRIx64 ", not %#" PRIx64,
                                       got, expected)
                        : inspect_array(buffers->queue, buffers->dense, plan->dense_length,
                                        sizeof *dense, compare_dense, dense);
    free(dense);
    return status;
}

typedef struct {
    const spatter_plan *plan;
    uint64_t *targeted; /* a bit for each cell */
} scatter_record;

/* The word gives its dense place, and so its entry and slot. Some iteration must send that entry
 * from that slot to this cell. */
static bool was_sent_to(const spatter_plan *plan, ferry_index cell, uint64_t word)
{
    const spatter_layout *layout = &plan->layout;
    uint64_t place = word * SPATTER_INVERSE - 1;
    if (place >= (uint64_t)plan->dense_length)
        return false;
    ferry_index slot = layout->slots == 1 ? 0 : (ferry_index)place / layout->length;
    ferry_index j = (ferry_index)place - slot * layout->length;
    ferry_index base = cell - plan->config->pattern.entries[j];
    if (base < 0 || layout->delta == 0)
        return base == 0;
    ferry_index i = base / layout->delta;
    return i * layout->delta == base && i < layout->count &&
           (layout->slots == 1 || i % layout->slots == slot);
}

static ferry_status compare_sparse(void *context, ferry_index first, ferry_index count,
                                   const void *elements)
{
    const scatter_record *record = context;
    for (ferry_index cell = first; cell < first + count; cell++) {
        uint64_t word = ((const uint64_t *)elements)[cell - first];
        bool targeted = record->targeted[cell / 64] >> cell % 64 & 1;
        if (targeted ? !was_sent_to(record->plan, cell, word) : word != SPATTER_POISON)
            return WRONG_RESULT("cell %" PRId64 " holds %#" PRIx64 ", %s", cell, word,
                                targeted ? "which was not sent to it" : "but should be untouched");
    }
    return FERRY_OK;
}

static ferry_status check_scatter(const spatter_plan *plan, const spatter_buffers *buffers)
{
    const spatter_layout layout = plan->layout;
    uint64_t *targeted = calloc((size_t)plan->sparse_length / 64 + 1, sizeof *targeted);
    if (!targeted)
        return out_of_host_memory();
    const int64_t *pattern = plan->config->pattern.entries;
    for (ferry_index i = 0; i < layout.count; i++) {
        for (ferry_index j = 0; j < layout.length; j++) {
            uint64_t cell = (uint64_t)(pattern[j] + layout.delta * i);
            targeted[cell / 64] |= (uint64_t)1 << cell % 64;
        }
    }
    ferry_status status =
        inspect_array(buffers->queue, buffers->sparse, plan->sparse_length, sizeof(uint64_t),
                      compare_sparse, &(scatter_record){plan, targeted});
    free(targeted);
    return status;
}

ferry_status spatter_check(const spatter_plan *plan, const spatter_buffers *buffers)
{
    return plan->config->kernel == SPATTER_GATHER ? check_gather(plan, buffers)
                                                  : check_scatter(plan, buffers);
}
