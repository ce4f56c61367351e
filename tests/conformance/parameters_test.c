/* What a kernel can be given, and the ways to define one. */
#include "harness/suite.h"
#include "kernels/parameters.h"

TEST(a_kernel_may_take_nothing)
{
    assert_ok(finished(take_nothing(queue, ferry_range(range_length()))));
    /* Without an output, only a failure shows that the body ran. */
    assert_refused(finished(take_nothing(queue, ferry_range(2, 2))), FERRY_ERROR_KERNEL,
                   "take_nothing");
}

#define ARGUMENT(T, k) (T) bits[k],
#define EXPECT(T, k) out[k] = (double)(T)bits[k];

TEST(thirty_two_parameters_arrive_in_order)
{
    int64_t *bits = random_array(int64_t, NUMBER_COUNT);
    bits[11] &= 0x7f; /* a plain char need not be signed */
    double *out = new_output(double, NUMBER_COUNT);
    assert_ok(echo_numbers(queue, ferry_range(1), EACH_NUMBER(ARGUMENT) twin(out)));
    EACH_NUMBER(EXPECT)
    assert_twins_agree();
}

static void choose_settings(settings *how)
{
    how->bias = (int8_t)random_between(-100, 100);
    how->scale = (double)random_between(1, 999) / 4;
    for (int k = 0; k < 3; k++)
        how->steps[k] = (int16_t)random_between(-30000, 30000);
    how->inner.weight = (float)random_between(-999, 999);
    how->inner.offset = random_between(0, INT64_C(1) << 40);
    how->way = random_between(0, 1) ? FORWARD : BACKWARD;
}

static double sum_of_settings(const settings *how, ferry_index i)
{
    return (double)(how->bias + how->inner.offset + how->way) + how->inner.weight +
           how->scale * how->steps[i % 3];
}

TEST(structs_and_enums_are_copied_at_the_launch)
{
    ferry_index n = range_length();
    settings how, *each = new_input(settings, n);
    for (ferry_index i = 0; i < n; i++)
        choose_settings(&each[i]);
    colour tint = {201, 17, 93};
    double *forward = new_output(double, n), *backward = new_output(double, n);

    how = each[0];
    assert_ok(apply_settings(queue, ferry_range(n), tint, how, FORWARD, twin(each), twin(forward)));
    how = each[1];
    assert_ok(
        apply_settings(queue, ferry_range(n), tint, how, BACKWARD, twin(each), twin(backward)));

    for (ferry_index i = 0; i < n; i++) {
        forward[i] = 201 + 2 * 17 + sum_of_settings(&each[0], i) + 2 * sum_of_settings(&each[i], i);
        backward[i] = 93 + sum_of_settings(&each[1], i) + 2 * sum_of_settings(&each[i], i);
    }
    assert_twins_agree();
}

static void check_pointers(ferry_index n, bool with_optional)
{
    uint8_t *optional = random_array(uint8_t, n + 1), *middle = random_array(uint8_t, n);
    uint8_t *last = random_array(uint8_t, n), *last_on_device = new_bare(uint8_t, n);
    /* An allocation that could start where the last one ends must not be taken for it. */
    assert_ok(ferry_copy(queue, new_bare(uint8_t, n), middle, (size_t)n));
    assert_ok(ferry_copy(queue, last_on_device, last, (size_t)n));
    int32_t *out = new_output(int32_t, n + 3), *optional_out = new_output(int32_t, n);

    assert_ok(read_around(queue, ferry_range(n), n, with_optional ? twin(optional + 1) : NULL,
                          twin(middle + n / 2), last_on_device + n, twin(out + 3),
                          with_optional ? twin(optional_out) : NULL));

    for (ferry_index i = 0; i < n; i++) {
        out[3 + i] = (with_optional ? optional[1 + i] : -1) + 256 * middle[i] + 65536 * last[i];
        if (with_optional)
            optional_out[i] = (int32_t)i;
    }
    assert_twins_agree();
}

TEST(pointers_may_be_null_offset_or_at_the_end)
{
    check_pointers(range_length(), true);
    check_pointers(range_length(), false);
    check_pointers(4096, true);
}

TEST(written_arrays_may_overlap)
{
    ferry_index n = range_length();
    int32_t *x = random_int32s(n, -1000, 1000);
    assert_ok(write_through_both(queue, ferry_range(n), twin(x), twin(x)));
    for (ferry_index i = 0; i < n; i++)
        x[i] = (x[i] + 1) * 3;
    assert_twins_agree();
}

static void check_sized_kernel(int team_size)
{
    ferry_index teams = team_count();
    int64_t *out = new_output(int64_t, teams * FIXED_TEAM_SIZE);
    assert_ok(number_fixed_lanes(queue, ferry_teams(teams, team_size), twin(out)));
    for (ferry_index i = 0; i < teams * FIXED_TEAM_SIZE; i++)
        out[i] = 1000 * FIXED_TEAM_SIZE + i % FIXED_TEAM_SIZE;
    assert_twins_agree();
}

TEST(a_sized_kernel_takes_its_own_size_or_auto)
{
    check_sized_kernel(FIXED_TEAM_SIZE);
    check_sized_kernel(FERRY_AUTO);
}

TEST(a_template_serves_several_types)
{
    ferry_index n = range_length();
    float *reals = new_input(float, n);
    for (ferry_index i = 0; i < n; i++)
        reals[i] = (float)random_real(&seed);
    unsigned long *words = random_array(unsigned long, n);
    level *levels = random_array(level, n);

    assert_ok(scale_f32(queue, ferry_range(n), 1.7F, twin(reals)));
    assert_ok(scale_unsigned(queue, ferry_range(n), 0x123456789, twin(words)));
    assert_ok(scale_level(queue, ferry_range(n), 77, twin(levels)));

    for (ferry_index i = 0; i < n; i++) {
        reals[i] *= 1.7F;
        words[i] *= 0x123456789;
        levels[i] = (level)(levels[i] * 77);
    }
    assert_twins_agree();
}
