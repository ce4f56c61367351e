/* Views in kernels, and how views are made. Expected places are worked out by hand. */
#include "harness/suite.h"
#include "kernels/views.h"

enum { NI = 5, NJ = 7, NK = 11, POINTS = NI * NJ * NK };

#define assert_axes(view, ...) \
    check_axes(FERRY_VIEW_RANK(view), (view).extent, (view).stride, (ferry_index[]){__VA_ARGS__})

/* `pairs` has each axis's extent and stride. */
static void check_axes(int rank, const ferry_index *extent, const ferry_index *stride,
                       const ferry_index *pairs)
{
    for (int d = 0; d < rank; d++) {
        assert_int_equal(extent[d], pairs[2 * d]);
        assert_int_equal(stride[d], pairs[2 * d + 1]);
    }
}

TEST(kernels_index_every_layout)
{
    int32_t *from = random_int32s(POINTS, 0, 999), *to = new_output(int32_t, POINTS);
    column_cube target;
    fixed_cube source;
    cube whole;
    strided_line along;
    face across;
    assert_ok(ferry_view_wrap(&target, twin(to), NI, NJ, NK));
    assert_ok(ferry_view_wrap(&source, twin(from), NI, NJ, NK));
    assert_ok(ferry_view_wrap(&whole, twin(from), NI, NJ, NK));
    assert_ok(ferry_subview(&along, whole, ferry_only(2), ferry_whole(), ferry_only(3)));
    assert_ok(ferry_subview(&across, whole, ferry_whole(), ferry_only(6), ferry_whole()));
    assert_ok(combine_layouts(queue, ferry_range(NI, NJ, NK), target, source, along, across));
    for (int n = 0; n < POINTS; n++) {
        int i = n / (NJ * NK), j = n / NK % NJ, k = n % NK;
        to[i + NI * (j + NJ * k)] =
            from[n] + from[(2 * NJ + j) * NK + 3] + from[(i * NJ + 6) * NK + k];
    }
    assert_twins_agree();
}

TEST(ranks_go_up_to_six)
{
    int32_t *six = random_int32s(720, 0, 999), *five = new_output(int32_t, 120),
            *four = new_output(int32_t, 24);
    rank_6 a;
    rank_5 b;
    rank_4 c;
    assert_ok(ferry_view_wrap(&a, twin(six), 2, 3, 1, 4, 5, 6));
    assert_ok(ferry_view_wrap(&b, twin(five), 2, 3, 1, 4, 5));
    assert_ok(ferry_view_wrap(&c, twin(four), 2, 3, 1, 4));
    assert_ok(lower_ranks(queue, ferry_range(2, 3, 1, 4, 5), a, b, c));
    for (int n = 0; n < 120; n++) {
        const int32_t *row = six + 6 * n;
        five[n / 60 + 2 * (n / 20 % 3) + 6 * (n / 5 % 4) + 24 * (n % 5)] =
            row[0] + row[1] + row[2] + row[3] + row[4] + row[5];
        four[n / 5] = six[n / 5 * 30];
    }
    assert_twins_agree();
}

TEST(kernels_make_their_own_subviews)
{
    int32_t *x = random_int32s(POINTS, 0, 999), *sums = new_output(int32_t, NJ + 1);
    cube all;
    assert_ok(ferry_view_wrap(&all, twin(x), NI, NJ, NK));
    assert_ok(add_up_faces(queue, ferry_range(NJ + 1), all, twin(sums)));
    for (int j = 0; j <= NJ; j++)
        sums[j] = j < NJ ? 0 : -1;
    for (int n = 0; n < POINTS; n++)
        sums[n / NK % NJ] += n % NK ? x[n] : 0;
    assert_twins_agree();
}

TEST(new_views_subviews_and_reshapes_have_the_right_axes)
{
    cube rows, inner;
    column_cube columns;
    table flat;
    assert_ok(ferry_view_new(queue, &rows, NI, NJ, NK));
    assert_axes(rows, NI, 77, NJ, 11, NK, 1);
    assert_ok(ferry_view_mirror(queue, FERRY_HOST_MEMORY, &columns, rows));
    assert_axes(columns, NI, 1, NJ, 5, NK, 35);
    assert_true(ferry_view_is_contiguous(columns) && !ferry_view_is_same(rows, columns));
    assert_ptr_equal(&FERRY_AT_FLAT(columns, 6), &FERRY_AT(columns, 1, 1, 0));

    assert_ok(ferry_subview(&inner, rows, ferry_span(1, 4), ferry_span(2, 3), ferry_span(3, 11)));
    assert_axes(inner, 3, 77, 1, 11, 8, 1);
    assert_ptr_equal(inner.data, rows.data + 77 + 22 + 3);
    assert_int_equal(ferry_view_size(inner), 24);
    assert_false(ferry_view_is_contiguous(inner));
    assert_ok(ferry_subview(&inner, inner, ferry_span(3, 3), ferry_whole(), ferry_span(8, 8)));
    assert_int_equal(ferry_view_size(inner), 0);

    assert_ok(ferry_subview(&inner, rows, ferry_span(1, 3), ferry_whole(), ferry_whole()));
    assert_ok(ferry_view_reshape(&flat, inner, 11, 14));
    assert_axes(flat, 11, 14, 14, 1);
    assert_ptr_equal(flat.data, rows.data + 77);
    assert_ok(ferry_free(queue, rows.data));
    assert_ok(ferry_free(queue, columns.data));
}

TEST(a_wrong_view_is_refused_and_changes_nothing)
{
    int32_t memory[POINTS];
    cube all, part;
    column_cube columns;
    table result, before;
    assert_ok(ferry_view_wrap(&all, memory, NI, NJ, NK));
    assert_ok(ferry_view_wrap(&columns, memory, NI, NJ, NK));
    assert_ok(ferry_subview(&part, all, ferry_whole(), ferry_whole(), ferry_span(0, 2)));
    assert_ok(ferry_view_wrap(&result, memory, 2, 3));
    before = result;
#define REFUSED(call, words) assert_refused(call, FERRY_ERROR_ARGUMENT, words)
    REFUSED(ferry_subview(&result, all, ferry_only(5), ferry_whole(), ferry_whole()),
            "index 5 is outside axis 0, of extent 5");
    REFUSED(ferry_subview(&result, all, ferry_only(-1), ferry_whole(), ferry_whole()), "-1");
    REFUSED(ferry_subview(&result, all, ferry_only(0), ferry_span(2, 8), ferry_whole()),
            "2 to 8 is not within axis 1, of extent 7");
    REFUSED(ferry_subview(&result, all, ferry_only(0), ferry_span(3, 2), ferry_whole()), "3 to 2");
    REFUSED(ferry_subview(&result, all, ferry_whole(), ferry_whole(), ferry_whole()), "rank 3");
    REFUSED(ferry_subview(&result, all, ferry_whole(), ferry_whole(), ferry_only(0)), "stride 11");
    REFUSED(ferry_view_reshape(&result, all, 2, 3), "385 elements cannot take a shape of 6");
    REFUSED(ferry_view_reshape(&result, part, 35, 2), "contiguous");
    REFUSED(ferry_view_reshape(&result, columns, 35, 11), "contiguous");
    REFUSED(ferry_view_wrap(&result, memory, 2, -3), "-3");
    REFUSED(ferry_view_new(queue, &result, INT64_C(1) << 31, INT64_C(1) << 31), "overflows");
    REFUSED(
        ferry_view_wrap_strided(&result, memory, ((ferry_index[]){2, 2}), ((ferry_index[]){-1, 1})),
        "negative");
    REFUSED(ferry_view_wrap_strided(&result, memory, ((ferry_index[]){9, 2}),
                                    ((ferry_index[]){INT64_MAX / 8, 1})),
            "overflows");
    assert_true(ferry_view_is_same(result, before));
    if (!device->uses_host_memory)
        REFUSED(add_up_faces(queue, ferry_range(1), all, new_bare(int32_t, 1)),
                "all points to host memory");
}

TEST(the_host_scales_adds_and_subtracts)
{
    int32_t a[] = {1, 2, 3, 4, 5, 6}, b[] = {10, 20, 30, 40, 50, 60};
    table rows, other;
    FERRY_COLUMN_MAJOR_VIEW(int32_t, 2) columns;
    assert_ok(ferry_view_wrap(&rows, a, 2, 3));
    assert_ok(ferry_view_wrap(&columns, b, 2, 3));
    assert_ok(ferry_view_wrap(&other, b, 3, 2));
    ferry_view_scale(rows, 2);
    assert_ok(ferry_view_add(rows, columns));
    assert_memory_equal(a, ((int32_t[]){12, 34, 56, 28, 50, 72}), sizeof a);
    assert_refused(ferry_view_subtract(rows, other), FERRY_ERROR_ARGUMENT, "extent 2");
    assert_ok(ferry_view_subtract(columns, rows));
    assert_memory_equal(b, ((int32_t[]){-2, -8, -4, -10, -6, -12}), sizeof b);
}
