/* Both questions ask whether whole numbers x, each from 0 to its `most`, give a sum of x * step
 * that comes within a run of a target. */
#include "runtime/overlap.h"

typedef struct {
    uint64_t step, most;
    uint64_t reach, divisor; /* the largest sum, and a divisor of all, from this term on */
} term;

typedef struct {
    int count;
    term terms[2 * FERRY_MAX_VIEW_RANK + 2]; /* the largest step first, and then zeros */
    ferry_index steps_left;
} equation;

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

static void add_term(equation *sum, ferry_index step, ferry_index most)
{
    if (step == 0 || most == 0)
        return;
    int at = 0;
    while (sum->terms[at].step > (uint64_t)step)
        at++;
    if (sum->terms[at].step != (uint64_t)step) {
        for (int k = sum->count++; k > at; k--)
            sum->terms[k] = sum->terms[k - 1];
        sum->terms[at] = (term){.step = (uint64_t)step};
    }
    sum->terms[at].most += (uint64_t)most;
}

/* Whether the terms from `first` on can give any sum from `low` to `high`. */
static bool can_reach(equation *sum, const term *first, uint64_t low, uint64_t high)
{
    if (low == 0)
        return true;
    if (low > first->reach || high - high % first->divisor < low)
        return false;
    uint64_t rest = first[1].reach;
    uint64_t x = low > rest ? (low - rest - 1) / first->step + 1 : 0;
    for (; x <= first->most && x * first->step <= high; x++) {
        uint64_t part = x * first->step;
        if (sum->steps_left-- <= 0 ||
            can_reach(sum, first + 1, part < low ? low - part : 0, high - part))
            return true;
    }
    return false;
}

/* The runs' bytes add anything up to `slack`. */
static bool has_solution(equation *sum, uint64_t target, uint64_t slack)
{
    for (int k = sum->count - 1; k >= 0; k--) {
        term *own = &sum->terms[k];
        own->reach = own[1].reach + own->step * own->most;
        own->divisor = common_divisor(own->step, own[1].divisor);
    }
    return can_reach(sum, sum->terms, target > slack ? target - slack : 0, target);
}

static uint64_t last_offset(strided_bytes array, int first_axis)
{
    ferry_index offset = array.run_bytes - 1;
    for (int d = first_axis; d < array.rank; d++)
        offset += (array.extent[d] - 1) * array.stride[d];
    return (uint64_t)offset;
}

/* Counting forwards from a's first byte and backwards from b's last, the two must meet. */
bool ferry_share_bytes(strided_bytes a, strided_bytes b, ferry_index most_steps)
{
    uintptr_t first_of_a = (uintptr_t)a.start, last_of_b = (uintptr_t)b.start + last_offset(b, 0);
    if (last_of_b < first_of_a || first_of_a + last_offset(a, 0) < (uintptr_t)b.start)
        return false;
    equation sum = {.steps_left = most_steps};
    for (int d = 0; d < a.rank; d++)
        add_term(&sum, a.stride[d], a.extent[d] - 1);
    for (int d = 0; d < b.rank; d++)
        add_term(&sum, b.stride[d], b.extent[d] - 1);
    return has_solution(&sum, last_of_b - first_of_a,
                        (uint64_t)a.run_bytes + (uint64_t)b.run_bytes - 2);
}

/* Two runs differ first along some axis, by a step or more, and the later axes make up for it. */
bool ferry_overlaps_itself(strided_bytes array)
{
    for (int axis = 0; axis < array.rank; axis++) {
        uint64_t within = last_offset(array, axis + 1), step = (uint64_t)array.stride[axis];
        if (array.extent[axis] == 1 || step > within)
            continue;
        equation sum = {.steps_left = INT64_MAX};
        add_term(&sum, array.stride[axis], array.extent[axis] - 2);
        for (int d = axis + 1; d < array.rank; d++) {
            add_term(&sum, array.stride[d], array.extent[d] - 1);
            add_term(&sum, array.stride[d], array.extent[d] - 1);
        }
        if (has_solution(&sum, within - step, 2 * ((uint64_t)array.run_bytes - 1)))
            return true;
    }
    return false;
}
