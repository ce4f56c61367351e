/* Vector types, and streaming loads and stores. */
#include "harness/suite.h"
#include "kernels/vectors.h"

#include <string.h>

#define TEMPLATE "../vectors_typed_test.h"
#include "harness/each_number_type.h"

TEST(the_native_width_follows_the_target)
{
    int32_t *bytes = new_output(int32_t, 1);
    assert_ok(report_vector_bytes(queue, ferry_range(1), twin(bytes)));
    fetch(bytes);
    assert_true(*bytes == 16 || *bytes == 32 || *bytes == 64);
    if (strcmp(device->target, "sse2") == 0)
        assert_int_equal(*bytes, 16);
    if (strcmp(device->target, "avx2") == 0)
        assert_int_equal(*bytes, 32);
}

TEST(the_next_launch_sees_streamed_stores)
{
    ferry_index strips = range_length() / STRIP, n = strips * STRIP;
    double *b = random_whole_doubles(n, 1, 99), *c = random_whole_doubles(n, 1, 99);
    double *a = new_output(double, n);
    assert_ok(vector_triad(queue, ferry_range(strips), 3, twin(b), twin(c), twin(a)));
    /* The shift hands some elements to another thread than the one that wrote them. */
    ferry_index shift = strips / 2 * STRIP;
    assert_ok(vector_triad(queue, ferry_range(strips / 2), 5, twin(a + shift), twin(c), twin(b)));
    for (ferry_index i = 0; i < n; i++)
        a[i] = b[i] + 3 * c[i];
    for (ferry_index i = 0; i < shift; i++)
        b[i] = a[shift + i] + 5 * c[i];
    assert_twins_agree();
}
