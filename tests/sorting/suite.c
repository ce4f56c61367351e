#include "suite.h"

#include <stdio.h>

enum { MOST_ARRAYS = 64, POISON = 0xA5 };

ferry_queue *queue;
uint64_t seed;

static char case_name[256];
static struct {
    void *start;
    bool is_on_device;
} arrays[MOST_ARRAYS];
static int array_count;

static void free_arrays(void)
{
    while (array_count > 0) {
        if (arrays[--array_count].is_on_device)
            assert_ok(ferry_free(queue, arrays[array_count].start));
        else
            free(arrays[array_count].start);
    }
}

void begin_case(const char *format, ...)
{
    free_arrays();
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(case_name, sizeof case_name, format, arguments);
    va_end(arguments);
}

static bool is_simulated(void)
{
    const ferry_device *device = ferry_queue_device(queue);
    return strcmp(device->backend, "check") == 0 || strstr(device->model, "Oclgrind");
}

void skip_if_sampled(void)
{
    if (is_sampled_driver(ferry_queue_device(queue)))
        skip_because("it takes FERRY_TEST_FULL=1 on this driver");
}

int case_budget(int most)
{
    const int share = full_tests() ? 1 : 4;
    return most / share / (is_simulated() || is_sampled_driver(ferry_queue_device(queue)) ? 4 : 1);
}

ferry_index longest_array(void)
{
    if (is_simulated())
        return full_tests() ? 50021 : 17011;
    return full_tests() ? 3000017 : is_sampled_build() ? 70001 : 300007;
}

ferry_index count_for_case(int number)
{
    if (number <= 2)
        return number < 2 ? number : longest_array();
    const ferry_index most = is_simulated() ? longest_array() / 2 : longest_array();
    const ferry_index count = (ferry_index)pow((double)most, sqrt(random_real(&seed)));
    /* Some end at the edge of a likely tile. */
    static const ferry_index rows[] = {5, 7, 15, 16, 31, 32, 47, 128};
    const ferry_index tile = 256 * rows[random_below(&seed, COUNT_OF(rows))];
    return number % 5 || count < tile ? count : count / tile * tile + random_below(&seed, 3) - 1;
}

ferry_type type_for_case(int number)
{
    return is_sampled_driver(ferry_queue_device(queue)) ? FERRY_I32
                                                        : (ferry_type)(number % (FERRY_F64 + 1));
}

static void *kept(void *start, bool is_on_device)
{
    assert_in_range(array_count, 0, MOST_ARRAYS - 1);
    arrays[array_count].start = start;
    arrays[array_count++].is_on_device = is_on_device;
    return start;
}

void *on_host(ferry_index count, size_t element_bytes)
{
    void *array = calloc((size_t)count + 1, element_bytes);
    if (!array)
        abort();
    return kept(array, false);
}

void *on_device(const void *host, ferry_index count, size_t element_bytes)
{
    void *array;
    const ferry_index bytes = count ? count * (ferry_index)element_bytes : 1;
    assert_ok(ferry_allocate(queue, &array, bytes, 1));
    assert_ok(host ? ferry_copy(queue, array, host, (size_t)count * element_bytes)
                   : ferry_fill(queue, array, bytes, &(uint8_t){POISON}, 1));
    return kept(array, true);
}

void *shifted(const void *host, ferry_index count, size_t element_bytes)
{
    const ferry_index skipped = random_below(&seed, 2);
    char *array =
        (char *)on_device(NULL, count + skipped, element_bytes) + (size_t)skipped * element_bytes;
    assert_ok(ferry_copy(queue, array, host, host ? (size_t)count * element_bytes : 0));
    return array;
}

void *fetched(const void *device, ferry_index count, size_t element_bytes)
{
    void *copy = on_host(count, element_bytes);
    assert_ok(ferry_copy(queue, copy, device, (size_t)count * element_bytes));
    return copy;
}

void compare_bytes(const void *device, const void *expected, ferry_index count,
                   size_t element_bytes, const char *file, int line)
{
    check_status(ferry_wait(queue), FERRY_OK, "", file, line);
    const char *got = fetched(device, count, element_bytes);
    for (size_t at = 0; at < (size_t)count * element_bytes; at += element_bytes) {
        if (memcmp(got + at, (const char *)expected + at, element_bytes) != 0) {
            print_error("%s: element %zu of %" PRId64 " differs\n", case_name, at / element_bytes,
                        count);
            _fail(file, line);
        }
    }
}

void *random_bytes(ferry_index count, size_t element_bytes)
{
    uint8_t *bytes = on_host(count, element_bytes);
    for (size_t k = 0; k < (size_t)count * element_bytes; k++)
        bytes[k] = (uint8_t)random_bits(&seed);
    return bytes;
}

static void set_number(ferry_type type, void *array, ferry_index k, int64_t number)
{
    if (type == FERRY_F32)
        ((float *)array)[k] = (float)number;
    else if (type == FERRY_F64)
        ((double *)array)[k] = (double)number;
    else if (ferry_type_bytes(type) == 4)
        ((uint32_t *)array)[k] = (uint32_t)number;
    else
        ((int64_t *)array)[k] = number;
}

static void set_extreme(ferry_type type, void *array, ferry_index k)
{
    static const uint32_t narrow[] = {0, 1, 0x7F800000, 0x7FC00000, 0x7F800001, 0x7FFFFFFF};
    static const uint64_t wide[] = {
        0,        1, UINT64_C(0x7FF) << 52, UINT64_C(0x7FF8) << 48, (UINT64_C(0x7FF) << 52) + 1,
        INT64_MAX};
    const int64_t which = random_below(&seed, COUNT_OF(wide));
    const uint64_t sign = random_bits(&seed) & 1;
    if (ferry_type_bytes(type) == 4)
        ((uint32_t *)array)[k] = narrow[which] | (uint32_t)sign << 31;
    else
        ((uint64_t *)array)[k] = wide[which] | sign << 63;
}

void *random_numbers(ferry_type type, ferry_index count, spread how)
{
    void *numbers = random_bytes(count, ferry_type_bytes(type));
    for (ferry_index k = 0; how != ANY_BITS && k < count; k++) {
        if (how == FEW_VALUES)
            set_extreme(type, numbers, k);
        else if (how != CLUSTERS)
            set_number(type, numbers, k,
                       how == RISING    ? k / 3
                       : how == FALLING ? (count - k) / 2
                                        : 7);
        else if (k % 1000 != 5)
            set_number(type, numbers, k, random_below(&seed, k % 2 ? 3000 : 1 << 22));
    }
    return numbers;
}

static ferry_type real_type_of(ferry_type type)
{
    return type == FERRY_C32 ? FERRY_F32 : type == FERRY_C64 ? FERRY_F64 : type;
}

void *small_numbers(ferry_type type, ferry_index count)
{
    void *numbers = on_host(count, ferry_type_bytes(type));
    for (ferry_index k = 0; k < count * (type >= FERRY_C32 ? 2 : 1); k++)
        set_number(real_type_of(type), numbers, k, random_below(&seed, 9) - 4);
    return numbers;
}

void add_number(ferry_type type, void *sums, ferry_index to, const void *terms, ferry_index from)
{
    const int parts = type >= FERRY_C32 ? 2 : 1;
    for (int part = 0; part < parts; part++) {
        const ferry_index i = to * parts + part, j = from * parts + part;
        if (real_type_of(type) == FERRY_F32)
            ((float *)sums)[i] += ((const float *)terms)[j];
        else if (real_type_of(type) == FERRY_F64)
            ((double *)sums)[i] += ((const double *)terms)[j];
        else if (ferry_type_bytes(type) == 4)
            ((uint32_t *)sums)[i] += ((const uint32_t *)terms)[j];
        else
            ((uint64_t *)sums)[i] += ((const uint64_t *)terms)[j];
    }
}

#define COMPARE_AS(T) ((*(const T *)a > *(const T *)b) - (*(const T *)a < *(const T *)b))
#define COMPARE_REALS_AS(T) (COMPARE_AS(T) + !!isnan(*(const T *)a) - !!isnan(*(const T *)b))

int compare_numbers(ferry_type type, const void *a, const void *b)
{
    switch (type) {
    case FERRY_I32:
        return COMPARE_AS(int32_t);
    case FERRY_U32:
        return COMPARE_AS(uint32_t);
    case FERRY_I64:
        return COMPARE_AS(int64_t);
    case FERRY_U64:
        return COMPARE_AS(uint64_t);
    case FERRY_F32:
        return COMPARE_REALS_AS(float);
    default:
        return COMPARE_REALS_AS(double);
    }
}

static ferry_index random_length(ferry_index items, int number)
{
    switch (number % 5) {
    case 0:
        return random_below(&seed, 9);
    case 1:
        return random_below(&seed, items / 2 + 2);
    case 2:
        return random_below(&seed, 20) ? random_below(&seed, 3) : items - 30;
    case 3:
        return random_below(&seed, 5000) ? 0 : random_below(&seed, items + 2);
    default:
        return (ferry_index)pow((double)items + 2, pow(random_real(&seed), 4));
    }
}

segmentation random_segments(ferry_index items, int number)
{
    const ferry_index most = items + longest_array();
    segmentation made = {.offsets = on_host(most + 1, sizeof(int64_t))};
    for (int64_t at = 0; made.count < most && (at < items || random_below(&seed, 2));) {
        const ferry_index length = made.count == most - 1 ? items : random_length(items, number);
        at = length < 0 ? at : length < items - at ? at + length : items;
        made.offsets[++made.count] = at;
    }
    const ferry_type type = random_below(&seed, 2) ? FERRY_I32 : FERRY_I64;
    void *typed = on_host(made.count + 1, ferry_type_bytes(type));
    for (ferry_index s = 0; s <= made.count; s++)
        set_number(type, typed, s, made.offsets[s]);
    made.on_device = ferry_by_offsets(
        type, on_device(typed, made.count + 1, ferry_type_bytes(type)), made.count);
    return made;
}

static int tear_down(void **state)
{
    (void)state;
    free_arrays();
    seed = 0;
    return 0;
}

int main(int argc, char **argv)
{
    (void)argc;
    for (size_t k = 0; k < case_count; k++)
        cases_of_program[k].teardown_func = tear_down;
    return run_cases_on_devices(argv + 1, &queue);
}
