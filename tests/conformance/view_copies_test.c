/* Copies and fills between random layouts in every pair of spaces, and the spaces themselves. */
#include "harness/suite.h"
#include "kernels/views.h"

#include <string.h>

enum { RANK = FERRY_MAX_VIEW_RANK };

/* A random layout in some memory, and what each byte there should be. */
typedef struct {
    ferry_queue *owner;
    char *memory, *model;
    size_t bytes;
    ferry_index first, stride[RANK];
} arrangement;

/* Managed memory can hang a card that is shared. */
static bool tests_managed_memory(void)
{
    return device->has_managed_memory &&
           (device->uses_host_memory || is_simulated() || getenv("FERRY_TEST_MANAGED"));
}

static void allocate_somewhere(arrangement *made)
{
    int64_t choice = random_between(0, 7), others = 0;
    while (devices_under_test[others])
        others++;
    ferry_space space = choice <= 1                                ? FERRY_HOST_MEMORY
                        : choice == 2 && device->has_pinned_memory ? FERRY_PINNED_MEMORY
                        : choice == 3 && tests_managed_memory()    ? FERRY_MANAGED_MEMORY
                                                                   : FERRY_DEVICE_MEMORY;
    const ferry_device *owner =
        choice == 4 ? devices_under_test[random_below(&seed, others)] : device;
    assert_ok(ferry_open(owner->name, &made->owner));
    assert_ok(FERRY_NEW_IN(made->owner, space, &made->memory, (ferry_index)made->bytes));
}

static arrangement arrange(const ferry_index *extent, size_t element_bytes)
{
    arrangement made = {.first = random_between(0, 1)};
    int order[RANK] = {0, 1, 2, 3, 4, 5};
    bool shuffled = random_between(0, 1), padded = random_between(0, 2);
    ferry_index stride = 1;
    for (int k = RANK - 1; k >= 0; k--) {
        int64_t pick = shuffled ? random_between(0, k) : k;
        int d = order[pick];
        order[pick] = order[k];
        stride += padded && random_between(0, 1);
        made.stride[d] = stride;
        stride *= extent[d];
    }
    made.bytes = (size_t)(made.first + stride) * element_bytes;
    made.model = (char *)random_array(uint8_t, (ferry_index)made.bytes);
    allocate_somewhere(&made);
    assert_ok(ferry_copy(made.owner, made.memory, made.model, made.bytes));
    return made;
}

static char *model_element(const arrangement *in, const ferry_index *extent, ferry_index n,
                           size_t element_bytes)
{
    ferry_index offset = in->first;
    for (int d = 0; d < RANK; n /= extent[d++])
        offset += n % extent[d] * in->stride[d];
    return in->model + (size_t)offset * element_bytes;
}

static void assert_as_modelled_and_free(arrangement *which)
{
    uint8_t *got = new_input(uint8_t, (ferry_index)which->bytes);
    assert_ok(ferry_copy(queue, got, which->memory, which->bytes));
    assert_memory_equal(got, which->model, which->bytes);
    assert_ok(ferry_free(queue, which->memory));
    assert_ok(ferry_close(which->owner));
}

static ferry_index random_extents(ferry_index *extent)
{
    ferry_index size = 1, least = random_between(0, 3) ? 1 : 2;
    for (int d = 0; d < RANK; d++)
        size *= extent[d] = random_between(least, tiny_run ? 2 : 3);
    return size;
}

#define DEFINE_CHECK(name, element_bytes)                                                         \
    static void name(bool fills)                                                                  \
    {                                                                                             \
        typedef struct {                                                                          \
            char bytes[element_bytes];                                                            \
        } element;                                                                                \
        FERRY_STRIDED_VIEW(element, RANK) to, from;                                               \
        ferry_index extent[RANK], size = random_extents(extent);                                  \
        arrangement a = arrange(extent, element_bytes), b = arrange(extent, element_bytes);       \
        assert_ok(ferry_view_wrap_strided(&to, (element *)a.memory + a.first, extent, a.stride)); \
        assert_ok(                                                                                \
            ferry_view_wrap_strided(&from, (element *)b.memory + b.first, extent, b.stride));     \
        assert_ok(fills ? ferry_view_fill(queue, to, *(element *)b.model)                         \
                        : ferry_view_copy(queue, to, from));                                      \
        for (ferry_index n = 0; n < size; n++)                                                    \
            memcpy(model_element(&a, extent, n, element_bytes),                                   \
                   fills ? b.model : model_element(&b, extent, n, element_bytes), element_bytes); \
        assert_as_modelled_and_free(&a);                                                          \
        assert_as_modelled_and_free(&b);                                                          \
    }

DEFINE_CHECK(check_3_bytes, 3)
DEFINE_CHECK(check_4_bytes, 4)
DEFINE_CHECK(check_8_bytes, 8)
DEFINE_CHECK(check_136_bytes, 136)

static void check_many(bool fills)
{
    static void (*const checks[])(bool) = {check_3_bytes, check_4_bytes, check_8_bytes,
                                           check_136_bytes};
    for (int k = 0; k < (tiny_run ? 8 : full_tests() ? 400 : 60); k++) {
        describe_case("case %d", k);
        checks[k % COUNT_OF(checks)](fills);
        release_arrays();
    }
}

TEST(copies_join_any_layouts_and_spaces)
{
    check_many(false);
}

TEST(fills_touch_only_the_view)
{
    check_many(true);
}

TEST(a_face_goes_to_the_host_and_back_to_the_other_side)
{
    enum { N = 6 };
    int32_t *x = random_int32s(N * N * N, 0, 999);
    cube all;
    face near, far;
    table on_host;
    assert_ok(ferry_view_wrap(&all, twin(x), N, N, N));
    assert_ok(ferry_subview(&near, all, ferry_whole(), ferry_whole(), ferry_only(1)));
    assert_ok(ferry_subview(&far, all, ferry_whole(), ferry_whole(), ferry_only(N - 1)));
    assert_ok(ferry_view_mirror(queue, FERRY_HOST_MEMORY, &on_host, near));
    assert_ok(ferry_view_copy(queue, on_host, near));
    for (int n = 0; n < N * N; n++) {
        assert_int_equal(on_host.data[n], x[n * N + 1]);
        x[n * N + 1] = x[n * N + N - 1] = ++on_host.data[n];
    }
    assert_ok(ferry_view_copy(queue, far, on_host));
    assert_ok(ferry_view_copy(queue, near, far));
    assert_twins_agree();
    assert_ok(ferry_free(queue, on_host.data));
}

TEST(a_wrong_copy_is_refused_and_changes_nothing)
{
    int32_t *x = random_int32s(24, 0, 999);
    table a, b, beyond;
    face piled;
    assert_ok(ferry_view_wrap(&a, twin(x), 4, 6));
    assert_ok(ferry_view_wrap(&b, new_bare(int32_t, 24), 4, 5));
    assert_ok(ferry_view_wrap(&beyond, b.data + 1, 4, 6));
    assert_ok(ferry_view_wrap_strided(&piled, twin(x), a.extent, ((ferry_index[]){0, 1})));
    assert_refused(ferry_view_copy(queue, a, b), FERRY_ERROR_ARGUMENT,
                   "axis 1 has extent 6 in the destination, but 5");
    assert_refused(ferry_view_copy(queue, a, beyond), FERRY_ERROR_ARGUMENT,
                   "source view of 96 bytes");
    assert_refused(ferry_view_fill(queue, beyond, 1), FERRY_ERROR_ARGUMENT, "destination view");
    assert_refused(ferry_view_copy(queue, piled, a), FERRY_ERROR_ARGUMENT, "stride 0");
    assert_twins_agree();
}

static void check_shared_space(ferry_space space, bool present, const char *words)
{
    cube shared;
    if (!present) {
        assert_refused(ferry_view_new_in(queue, space, &shared, 1, 2, 3), FERRY_ERROR_UNSUPPORTED,
                       words);
        return;
    }
    assert_ok(ferry_view_new_in(queue, space, &shared, 1, 2, 3));
    for (int n = 0; n < 6; n++)
        shared.data[n] = 1 << n;
    assert_ok(finished(add_up_faces(queue, ferry_range(1), shared, shared.data + 3)));
    assert_int_equal(shared.data[3], 2 + 4);
    assert_ok(ferry_free(queue, shared.data));
}

TEST(pinned_memory_serves_both_sides_or_is_refused)
{
    check_shared_space(FERRY_PINNED_MEMORY, device->has_pinned_memory, "no pinned memory");
}

TEST(managed_memory_serves_both_sides_or_is_refused)
{
    if (device->has_managed_memory && !tests_managed_memory())
        skip_because("managed memory on a GPU takes FERRY_TEST_MANAGED=1");
    check_shared_space(FERRY_MANAGED_MEMORY, device->has_managed_memory, "no managed memory");
}
