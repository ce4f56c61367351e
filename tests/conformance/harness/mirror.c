#include "suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A guard keeps the 128-byte alignment of the allocation that it starts. */
enum { GUARD_BYTES = 256, POISON = 0xa5, MOST_ARRAYS = 256 };

typedef struct {
    const char *type;
    size_t element_bytes;
    size_t bytes; /* with both guards */
    unsigned char *host, *twin;
} mirror;

static mirror mirrors[MOST_ARRAYS];
static int mirror_count;

static mirror *add_mirror(void)
{
    assert_true(mirror_count < MOST_ARRAYS);
    mirrors[mirror_count] = (mirror){0};
    return &mirrors[mirror_count++];
}

static mirror *mirror_of(const void *pointer)
{
    for (int k = 0; k < mirror_count; k++)
        if ((uintptr_t)pointer - (uintptr_t)mirrors[k].host < mirrors[k].bytes)
            return &mirrors[k];
    print_error("%p is not in a mirrored array\n", pointer);
    abort();
}

void *new_mirror(const char *type, ferry_index count, size_t element_bytes, bool copy_now)
{
    size_t bytes = (size_t)count * element_bytes + 2 * GUARD_BYTES;
    mirror *array = add_mirror();
    *array = (mirror){type, element_bytes, bytes, malloc(bytes), NULL};
    assert_non_null(array->host);
    memset(array->host, POISON, bytes);
    if (copy_now)
        twin_address(array->host);
    return array->host + GUARD_BYTES;
}

void *new_bare_array(ferry_index count, size_t element_bytes)
{
    mirror *array = add_mirror();
    assert_ok(ferry_allocate(queue, &array->twin, count, element_bytes));
    return array->twin;
}

void *twin_address(const void *pointer)
{
    mirror *array = mirror_of(pointer);
    if (!array->twin) {
        assert_ok(FERRY_NEW(queue, &array->twin, (ferry_index)array->bytes));
        assert_ok(ferry_copy(queue, array->twin, array->host, array->bytes));
    }
    return array->twin + ((const unsigned char *)pointer - array->host);
}

static void print_element(const char *side, const unsigned char *element, size_t bytes)
{
    char digits[2 * 16 + 1] = "";
    size_t shown = bytes < 16 ? bytes : 16;
    for (size_t k = 0; k < shown; k++)
        snprintf(digits + 2 * k, 3, "%02x", element[shown - 1 - k]);
    print_error("  %s 0x%s\n", side, digits);
}

static void print_first_difference(const mirror *array, const unsigned char *got)
{
    size_t at = 0;
    while (got[at] == array->host[at])
        at++;
    print_error("array %d (%s): ", (int)(array - mirrors), array->type);
    if (at < GUARD_BYTES || at >= array->bytes - GUARD_BYTES) {
        print_error("the guard was changed at byte %td\n", (ptrdiff_t)at - GUARD_BYTES);
        return;
    }
    size_t element = (at - GUARD_BYTES) / array->element_bytes;
    size_t start = GUARD_BYTES + element * array->element_bytes;
    print_error("element %zu differs\n", element);
    print_element("device", got + start, array->element_bytes);
    print_element("host  ", array->host + start, array->element_bytes);
}

static void compare(const mirror *array, bool guards_only, const char *file, int line)
{
    unsigned char *got = malloc(array->bytes);
    assert_non_null(got);
    ferry_status status = ferry_copy(queue, got, array->twin, array->bytes);
    if (status == FERRY_OK && guards_only)
        memcpy(array->host + GUARD_BYTES, got + GUARD_BYTES, array->bytes - 2 * GUARD_BYTES);
    bool differs = status == FERRY_OK && memcmp(got, array->host, array->bytes) != 0;
    if (differs)
        print_first_difference(array, got);
    free(got);
    check_status(status, FERRY_OK, "", file, line);
    if (differs)
        _fail(file, line);
}

void check_twins(const char *file, int line)
{
    int compared = 0;
    for (int k = 0; k < mirror_count; k++) {
        if (mirrors[k].host && mirrors[k].twin) {
            compare(&mirrors[k], false, file, line);
            compared++;
        }
    }
    assert_true(compared > 0);
}

void fetch_twin(void *array, const char *file, int line)
{
    compare(mirror_of(array), true, file, line);
}

void release_arrays(void)
{
    while (mirror_count > 0) {
        mirror *array = &mirrors[--mirror_count];
        free(array->host);
        assert_ok(ferry_free(queue, array->twin));
    }
}

void *randomised(void *array)
{
    size_t bytes = mirror_of(array)->bytes - 2 * GUARD_BYTES;
    for (size_t at = 0; at < bytes; at += sizeof(uint64_t)) {
        uint64_t bits = random_bits(&seed);
        memcpy((char *)array + at, &bits, bytes - at < sizeof bits ? bytes - at : sizeof bits);
    }
    return array;
}

int32_t *random_int32s(ferry_index count, int32_t lowest, int32_t highest)
{
    int32_t *values = new_input(int32_t, count);
    for (ferry_index i = 0; i < count; i++)
        values[i] = (int32_t)random_between(lowest, highest);
    return values;
}

int64_t *random_int64s(ferry_index count, int64_t lowest, int64_t highest)
{
    int64_t *values = new_input(int64_t, count);
    for (ferry_index i = 0; i < count; i++)
        values[i] = random_between(lowest, highest);
    return values;
}

double *random_whole_doubles(ferry_index count, int64_t lowest, int64_t highest)
{
    double *values = new_input(double, count);
    for (ferry_index i = 0; i < count; i++)
        values[i] = (double)random_between(lowest, highest);
    return values;
}
