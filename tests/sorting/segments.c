/* Reductions and scans of segments, beside serial loops. */
#include "suite.h"

typedef struct {
    ferry_type type;
    bool has_maps; /* in place of that type's sums */
    size_t bytes;
    ferry_index count;
    const void *terms;
    segmentation segments;
} problem;

static void fold(const problem *p, void *total, ferry_index k)
{
    if (p->has_maps)
        *(affine *)total = first_then(*(affine *)total, ((const affine *)p->terms)[k]);
    else
        add_number(p->type, total, 0, p->terms, k);
}

/* `kind` is NULL for the reductions. */
static void *serial_answer(const problem *p, const ferry_scan_kind *kind)
{
    char *out = on_host(kind ? p->count : p->segments.count, p->bytes);
    void *total = on_host(1, p->bytes);
    const affine start = p->has_maps ? no_change() : (affine){0};
    for (ferry_index s = 0; s < p->segments.count; s++) {
        memcpy(total, &start, p->bytes);
        for (ferry_index k = p->segments.offsets[s]; k < p->segments.offsets[s + 1]; k++) {
            if (kind && *kind == FERRY_EXCLUSIVE)
                memcpy(out + (size_t)k * p->bytes, total, p->bytes);
            fold(p, total, k);
            if (kind && *kind == FERRY_INCLUSIVE)
                memcpy(out + (size_t)k * p->bytes, total, p->bytes);
        }
        if (!kind)
            memcpy(out + (size_t)s * p->bytes, total, p->bytes);
    }
    return out;
}

static void check_both(const problem *p)
{
    const ferry_segments segments = p->segments.on_device;
    void *in = shifted(p->terms, p->count, p->bytes);
    void *out = on_device(NULL, p->segments.count, p->bytes);
    assert_ok(p->has_maps ? compose_reduce(queue, segments, p->count, in, out)
                          : ferry_segments_reduce(queue, p->type, segments, p->count, in, out));
    assert_device_has(out, serial_answer(p, NULL), p->segments.count, p->bytes);

    const ferry_scan_kind kind = (ferry_scan_kind)random_below(&seed, 2);
    out = random_below(&seed, 2) ? in : on_device(NULL, p->count, p->bytes);
    assert_ok(p->has_maps ? compose_scan(queue, kind, segments, p->count, in, out)
                          : ferry_segments_scan(queue, p->type, kind, segments, p->count, in, out));
    assert_device_has(out, serial_answer(p, &kind), p->count, p->bytes);
}

static problem terms_for_case(int number)
{
    problem p = {type_for_case(number / 2), number % 2 == 0, .count = count_for_case(number)};
    begin_case("case %d, of type %d", number, p.has_maps ? -1 : (int)p.type);
    p.bytes = p.has_maps ? sizeof(affine) : ferry_type_bytes(p.type);
    affine *maps = p.has_maps ? random_bytes(p.count, p.bytes) : NULL;
    /* An even scale would soon forget the earlier maps. */
    for (ferry_index k = 0; maps && k < p.count; k++)
        maps[k].scale |= 1;
    p.terms = maps ? maps : small_numbers(p.type, p.count);
    return p;
}

TEST(offsets_give_segments)
{
    for (int number = 0; number < case_budget(240); number++) {
        problem p = terms_for_case(number);
        p.segments = random_segments(p.count, number);
        check_both(&p);
    }
}

TEST(equal_keys_give_segments)
{
    skip_if_sampled();
    for (int number = 0; number < case_budget(120); number++) {
        problem p = terms_for_case(number);
        const segmentation drawn = random_segments(p.count, number);
        double *keys = on_host(p.count, sizeof *keys), *firsts = on_host(p.count, sizeof *firsts);
        p.segments.offsets = on_host(drawn.count + 1, sizeof(int64_t));
        for (ferry_index s = 0; s < drawn.count; s++) {
            if (drawn.offsets[s] == drawn.offsets[s + 1])
                continue;
            firsts[p.segments.count] = p.segments.count % 2 ? NAN : (double)(s % 3);
            for (ferry_index k = drawn.offsets[s]; k < drawn.offsets[s + 1]; k++)
                keys[k] = firsts[p.segments.count];
            p.segments.offsets[++p.segments.count] = drawn.offsets[s + 1];
        }
        double *unique = number % 3 ? on_device(NULL, p.segments.count, sizeof *unique) : NULL;
        ferry_index runs = -1;
        p.segments.on_device =
            ferry_by_keys(FERRY_F64, on_device(keys, p.count, sizeof *keys), unique, &runs);
        check_both(&p);
        assert_int_equal(runs, p.segments.count);
        assert_device_has(unique, firsts, unique ? runs : 0, sizeof *unique);
    }
}

TEST(the_room_for_sums_by_key_does_not_change_their_bits)
{
    skip_if_sampled();
    begin_case("two runs");
    const ferry_index count = longest_array();
    float *terms = on_host(count, sizeof *terms);
    uint32_t *keys = on_host(count, sizeof *keys);
    for (ferry_index k = 0; k < count; k++) {
        terms[k] = (float)random_real(&seed) - 0.5F;
        keys[k] = k > count / 3;
    }
    const ferry_segments runs =
        ferry_by_keys(FERRY_U32, on_device(keys, count, sizeof *keys), NULL, NULL);
    const float *in = on_device(terms, count, sizeof *in);
    float *tight = on_device(NULL, 2, sizeof *tight),
          *roomy = on_device(NULL, count, sizeof *roomy);
    assert_ok(ferry_segments_reduce(queue, FERRY_F32, runs, count, in, tight));
    assert_ok(ferry_segments_reduce(queue, FERRY_F32, runs, count, in, roomy));
    assert_device_has(tight, fetched(roomy, 2, sizeof *roomy), 2, sizeof *tight);
}

TEST(rounded_sums_are_close_and_repeat_their_bits)
{
    begin_case("random reals");
    const ferry_index count = longest_array();
    const segmentation segments = random_segments(count, 4);
    float *terms = on_host(count, sizeof *terms);
    for (ferry_index k = 0; k < count; k++)
        terms[k] = (float)random_real(&seed);
    const float *in = on_device(terms, count, sizeof *in);
    float *out = on_device(NULL, segments.count, sizeof *out), *first = NULL;
    for (int run = 0; run < 3; run++) {
        assert_ok(ferry_segments_reduce(queue, FERRY_F32, segments.on_device, count, in, out));
        first = first ? first : fetched(out, segments.count, sizeof *out);
        assert_device_has(out, first, segments.count, sizeof *out);
    }
    for (ferry_index s = 0; s < segments.count; s++) {
        double sum = 0;
        for (ferry_index k = segments.offsets[s]; k < segments.offsets[s + 1]; k++)
            sum += terms[k];
        assert_true(fabs(first[s] - sum) <= 1e-5 * sum);
    }
}
