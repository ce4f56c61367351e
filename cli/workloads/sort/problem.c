#include "problem.h"

#include "kernels.h"

#include <ferry/sort.h>

#include <string.h>

static bool has_segments(const row_problem *p)
{
    return p->rows > 1 && p->size > 0;
}

static ferry_status set_up(void *state)
{
    row_problem *p = state;
    const bool is_wide = ferry_type_bytes(p->type) == 8;
    FERRY_TRY(allocate_rows(p));
    if (!p->given)
        FERRY_TRY(sort_input(p->queue, ferry_range(count_of(p)), (int)p->type,
                             is_wide ? NULL : p->in, is_wide ? p->in : NULL));
    if (!has_segments(p))
        return FERRY_OK;
    FERRY_TRY(ferry_allocate(p->queue, &p->offsets, p->rows + 1, sizeof(int64_t)));
    return sort_offsets(p->queue, ferry_range(p->rows + 1), p->size, p->offsets);
}

static ferry_status launch(void *state)
{
    const row_problem *p = state;
    ferry_sort_options options = {0};
    if (has_segments(p))
        options.segments = ferry_by_offsets(FERRY_I64, p->offsets, p->rows);
    return ferry_sort(p->queue, p->type, count_of(p), p->in, p->out, &options);
}

typedef union {
    uint64_t u64;
    uint32_t u32;
    int64_t i64;
    int32_t i32;
    float f32;
    double f64;
} key;

static key key_in(const row_problem *p, const void *array, ferry_index i)
{
    key found = {0};
    if (ferry_type_bytes(p->type) == 4)
        memcpy(&found, (const uint32_t *)array + i, sizeof(uint32_t));
    else
        memcpy(&found, (const uint64_t *)array + i, sizeof(uint64_t));
    return found;
}

static bool may_follow(ferry_type type, key last, key next)
{
    switch (type) {
    case FERRY_I32:
        return last.i32 <= next.i32;
    case FERRY_I64:
        return last.i64 <= next.i64;
    case FERRY_F32:
        return last.f32 <= next.f32 || isnan(next.f32);
    case FERRY_F64:
        return last.f64 <= next.f64 || isnan(next.f64);
    default:
        return last.u64 <= next.u64;
    }
}

/* A row has the right keys if their hashes add up to those of its input. */
typedef struct {
    const row_problem *problem;
    ferry_index column;
    key last;
    uint64_t surplus;
} row_so_far;

static uint64_t hash_of(uint64_t bits)
{
    const uint64_t mixed = random_word_at(1, (ferry_index)bits);
    return mixed ^ mixed >> 29;
}

static ferry_status check_piece(void *state, ferry_index first, ferry_index count,
                                const void *elements)
{
    row_so_far *row = state;
    const row_problem *p = row->problem;
    for (ferry_index i = first; i < first + count; i++) {
        const key next = key_in(p, elements, i - first);
        if (row->column > 0 && !may_follow(p->type, row->last, next))
            return WRONG_RESULT("element %" PRId64 " is less than the one before", i);
        row->last = next;
        row->surplus += hash_of(next.u64) - hash_of(p->given ? key_in(p, p->given, i).u64
                                                             : sort_key_at((int)p->type, i));
        if (++row->column < p->size)
            continue;
        if (row->surplus)
            return WRONG_RESULT("row %" PRId64 " has other keys than its input", i / p->size);
        row->column = 0;
    }
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const row_problem *p = state;
    return inspect_array(p->queue, p->out, count_of(p), ferry_type_bytes(p->type), check_piece,
                         &(row_so_far){.problem = p});
}

trial sort_trial(row_problem *p, ferry_queue *queue)
{
    p->queue = queue;
    short_text rows = format_count(p->rows), size = format_count(p->size);
    return (trial){
        .workload = "sort",
        .name = ferry_type_name(p->type),
        .variant = format_text("%s", has_segments(p) ? "segments" : "radix"),
        .note = p->by_rows ? format_text("%s rows of %s", rows.text, size.text)
                           : format_text("%s keys", size.text),
        .bytes = 2 * count_of(p) * (int64_t)ferry_type_bytes(p->type),
        .steps = {.set_up = set_up, .poison = poison_rows, .launch = launch, .check = check},
        .state = p,
    };
}
