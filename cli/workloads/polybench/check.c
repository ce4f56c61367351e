#include "check.h"

#include "harness/measure.h"
#include "probes.h"
#include <ferry/type.h>

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

enum { SCALE_SAMPLES = 1001, SERIAL_ELEMENTS = 1 << 16 };

/* A few seconds of the reference. */
static const double most_reference_flops = 5e9;

check_rule choose_check(const problem *p, variant_kind kind, check_rule wanted)
{
    if (wanted.kind == CHECK_NONE)
        return wanted;
    /* The reference learns little from a comparison with itself. */
    bool prefers_quick = kind == VARIANT_REFERENCE || cost_of(p).flops > most_reference_flops;
    bool is_quick = wanted.kind == CHECK_AUTO ? prefers_quick : wanted.kind == CHECK_QUICK;
    wanted.kind =
        is_quick && p->benchmark->quick.run && !wanted.by_percent ? CHECK_QUICK : CHECK_REFERENCE;
    return wanted;
}

const char *check_name(const problem *p, check_rule rule)
{
    if (rule.kind == CHECK_QUICK)
        return p->benchmark->quick.name;
    return rule.kind == CHECK_NONE ? "none" : "reference";
}

/* The same problem in the type that the check's reference runs in. */
static problem widened(const problem *p)
{
    problem wide = *p;
    wide.benchmark = benchmark_named(p->benchmark->name, FERRY_F64);
    wide.inputs = wide.expected = (block_set){0};
    return wide;
}

double check_host_bytes(const problem *p, check_rule rule)
{
    problem wide = widened(p);
    double all = 0, overwritten = 0;
    for (int k = 0; p->benchmark->blocks[k].name; k++) {
        all += block_bytes(&wide, k);
        overwritten += p->benchmark->blocks[k].role & OVERWRITTEN ? block_bytes(&wide, k) : 0;
    }
    /* A quick check may redo in doubles what a benchmark does to its input. */
    return rule.kind == CHECK_REFERENCE ? all : rule.kind == CHECK_QUICK ? overwritten : 0;
}

/* Rounding errors grow like the root of the length of a sum, or of the number of steps. */
static double tolerance_of(const problem *p, const void *data)
{
    const benchmark *b = p->benchmark;
    if (b->type == FERRY_I32)
        return 0;
    double longest = 16;
    for (int s = 0; s < MAX_SIZES; s++)
        longest = fmax(longest, (double)p->sizes[s]);
    double epsilon = b->type == FERRY_F32 ? FLT_EPSILON : DBL_EPSILON;
    return 32 * epsilon * sqrt(longest) * (b->leeway ? b->leeway(data) : 1);
}

static ferry_status run_reference(problem *p)
{
    const benchmark *b = p->benchmark;
    problem wide = widened(p);
    void *data = NULL;
    ferry_status status = allocate_blocks(&wide, 0, &wide.inputs);
    for (int k = 0; b->blocks[k].name && status == FERRY_OK; k++) {
        ferry_index count = p->inputs.at[k] ? block_count(p, k) : 0;
#pragma omp parallel for if (count > SERIAL_ELEMENTS)
        for (ferry_index at = 0; at < count; at++)
            store_value(wide.benchmark->type, wide.inputs.at[k], at,
                        value_at(b->type, p->inputs.at[k], at));
    }
    if (status == FERRY_OK)
        status = bind_data(&wide, &wide.inputs, &data);
    if (status == FERRY_OK) {
        wide.benchmark->reference(data);
        for (int k = 0; b->blocks[k].name; k++) {
            if (b->blocks[k].role & OUTPUT) {
                p->expected.at[k] = wide.inputs.at[k];
                wide.inputs.at[k] = NULL;
            }
        }
    }
    free(data);
    free_problem(&wide);
    return status;
}

/* What an error is measured against, beside its own element. Well-conditioned input allows the
 * median, so that a dominant diagonal hides nothing. Other input may cancel, and gets the largest.
 */
static double scale_of(const problem *p, ferry_type type, const void *values, ferry_index count)
{
    double largest = 0, samples[SCALE_SAMPLES];
    if (p->input != INPUT_CONDITIONED || count < 64) {
        for (ferry_index at = 0; at < count; at++) {
            const double size = fabs(value_at(type, values, at));
            largest = size > largest ? size : largest; /* gcc 12 for Arm crashes on fmax here */
        }
        return largest;
    }
    int found = 0;
    for (int k = 0; k < SCALE_SAMPLES; k++) {
        samples[found] = fabs(value_at(type, values, sample_below(count, k)));
        found += samples[found] > 0;
    }
    sort_reals(samples, (size_t)found);
    return found ? samples[found / 2] : 0;
}

static bool agrees(check_rule rule, double got, double expected, double tolerance, double scale)
{
    if (!isfinite(expected))
        return false;
    if (!rule.by_percent)
        return is_within(got, expected, tolerance * (fabs(expected) + scale));
    return (fabs(got) < 0.01 && fabs(expected) < 0.01) ||
           is_within(got, expected, rule.percent / 100 * fabs(expected + 1e-8));
}

static short_text format_element(const problem *p, int block, ferry_index at)
{
    block_shape shape = shape_of(p, block);
    short_text indices = {""};
    for (int axis = shape.axes - 1; axis >= 0; at /= shape.extents[axis--])
        indices = format_text("[%" PRId64 "]%s", at % shape.extents[axis], indices.text);
    return format_text("%s%s", p->benchmark->blocks[block].name, indices.text);
}

/* NULL `values` stand for zeros. */
static ferry_status compare_block(const problem *p, check_rule rule, int block, const void *values,
                                  double tolerance)
{
    ferry_type type = p->benchmark->type, wide = type == FERRY_F32 ? FERRY_F64 : type;
    const void *expected = p->expected.at[block];
    ferry_index count = block_count(p, block), first = count, wrong = 0;
    double scale = scale_of(p, wide, expected, count);
#pragma omp parallel for reduction(min : first) reduction(+ : wrong) if (count > SERIAL_ELEMENTS)
    for (ferry_index at = 0; at < count; at++) {
        double got = values ? value_at(type, values, at) : 0;
        if (!agrees(rule, got, value_at(wide, expected, at), tolerance, scale)) {
            first = at < first ? at : first;
            wrong++;
        }
    }
    if (!wrong)
        return FERRY_OK;
    short_text element = format_element(p, block, first);
    return WRONG_RESULT("%s is %.17g, not %.17g; %" PRId64 " of %" PRId64 " differ", element.text,
                        values ? value_at(type, values, first) : 0, value_at(wide, expected, first),
                        wrong, count);
}

static ferry_status compare_blocks(const problem *p, check_rule rule, const block_set *outputs)
{
    void *data;
    FERRY_TRY(bind_data(p, NULL, &data));
    double tolerance = tolerance_of(p, data);
    free(data);
    for (int k = 0; p->benchmark->blocks[k].name; k++)
        if (p->expected.at[k])
            FERRY_TRY(compare_block(p, rule, k, outputs->at[k], tolerance));
    return FERRY_OK;
}

static ferry_status require_finite(const problem *p, int block, const void *values)
{
    ferry_index count = block_count(p, block), first = count;
#pragma omp parallel for reduction(min : first) if (count > SERIAL_ELEMENTS)
    for (ferry_index at = 0; at < count; at++)
        if (at < first && !isfinite(value_at(p->benchmark->type, values, at)))
            first = at;
    if (first == count)
        return FERRY_OK;
    short_text element = format_element(p, block, first);
    return WRONG_RESULT("%s is %g%s", element.text, value_at(p->benchmark->type, values, first),
                        p->input == INPUT_CONDITIONED ? "" : ", which this input may cause");
}

static ferry_status check_quickly(const problem *p, const block_set *outputs)
{
    void *before = NULL, *after = NULL;
    ferry_status status = bind_data(p, &p->inputs, &before);
    if (status == FERRY_OK)
        status = bind_data(p, outputs, &after);
    if (status == FERRY_OK)
        status = p->benchmark->quick.run(before, after, tolerance_of(p, before));
    free(before);
    free(after);
    return status;
}

ferry_status check_outputs(problem *p, check_rule rule, const block_set *outputs)
{
    if (rule.kind == CHECK_NONE)
        return FERRY_OK;
    bool has_expected = false;
    for (int k = 0; p->benchmark->blocks[k].name; k++) {
        if (p->benchmark->blocks[k].role & OUTPUT)
            FERRY_TRY(require_finite(p, k, outputs->at[k]));
        has_expected |= p->expected.at[k] != NULL;
    }
    if (rule.kind == CHECK_QUICK)
        return check_quickly(p, outputs);
    if (!has_expected)
        FERRY_TRY(run_reference(p));
    return compare_blocks(p, rule, outputs);
}

bool input_would_pass(const problem *p, check_rule rule)
{
    return rule.kind == CHECK_REFERENCE && compare_blocks(p, rule, &p->inputs) == FERRY_OK;
}
