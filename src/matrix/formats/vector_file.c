#include "matrix/formats/market_header.h"
#include "runtime/types.h"

#include <ferry/device.h>
#include <ferry/file.h>

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const struct {
    uint64_t most, most_below_zero;
} types[] = {[FERRY_I32] = {INT32_MAX, UINT64_C(1) << 31},
             [FERRY_U32] = {UINT32_MAX, 0},
             [FERRY_I64] = {INT64_MAX, UINT64_C(1) << 63},
             [FERRY_U64] = {UINT64_MAX, 0}};

/* Digits are exact. Programs also write whole numbers as 3.0e+00, which is exact below 2^53. */
static bool take_integer(ferry_lines *lines, ferry_type type, uint64_t *bits)
{
    bool negative = *lines->cursor == '-';
    const char *digits = lines->cursor + (negative || *lines->cursor == '+'), *end = NULL;
    uint64_t size = 0;
    errno = 0;
    if (ferry_is_digit(*digits))
        size = strtoull(digits, (char **)&end, 10);
    if (!end || errno || !ferry_ends_word(*end)) {
        double real;
        end = ferry_parse_real(lines->cursor, lines->end, &real);
        if (!end || !(fabs(real) < 0x1p53) || real != floor(real))
            return false;
        size = (uint64_t)fabs(real);
    }
    *bits = negative ? 0 - size : size;
    return size <= (negative ? types[type].most_below_zero : types[type].most) &&
           ferry_take_until(lines, end);
}

static bool is_single(ferry_type type)
{
    return type == FERRY_F32 || type == FERRY_C32;
}

/* `place` counts reals, of which a complex value has two. */
static void set_real(ferry_vector *vector, ferry_index place, double real)
{
    if (is_single(vector->type))
        ((float *)vector->values)[place] = (float)real;
    else
        ((double *)vector->values)[place] = real;
}

static ferry_status take_real(ferry_lines *lines, ferry_vector *vector, ferry_index place)
{
    ferry_lines before = *lines;
    double real;
    if (!ferry_take_real(lines, &real))
        return ferry_lines_expected(lines, "a number");
    if (is_single(vector->type) && isinf((float)real) && !isinf(real))
        return ferry_lines_expected(&before, "a number that %s can hold",
                                    ferry_type_name(vector->type));
    set_real(vector, place, real);
    return FERRY_OK;
}

/* Without a header, each line shows whether it has an imaginary part. */
typedef enum { IMAGINARY_NEVER, IMAGINARY_ALWAYS, IMAGINARY_IF_PRESENT } imaginary_rule;

static ferry_status take_value(ferry_lines *lines, imaginary_rule rule, ferry_vector *vector,
                               ferry_index i)
{
    if (vector->type == FERRY_F32 || vector->type == FERRY_F64)
        return take_real(lines, vector, i);
    if (ferry_is_complex(vector->type)) {
        FERRY_TRY(take_real(lines, vector, 2 * i));
        if (rule == IMAGINARY_ALWAYS || (rule == IMAGINARY_IF_PRESENT && !ferry_at_line_end(lines)))
            return take_real(lines, vector, 2 * i + 1);
        set_real(vector, 2 * i + 1, 0);
        return FERRY_OK;
    }
    uint64_t bits;
    if (!take_integer(lines, vector->type, &bits))
        return ferry_lines_expected(lines, "a whole number that %s can hold",
                                    ferry_type_name(vector->type));
    if (ferry_type_bytes(vector->type) == sizeof bits)
        ((uint64_t *)vector->values)[i] = bits;
    else
        ((uint32_t *)vector->values)[i] = (uint32_t)bits;
    return FERRY_OK;
}

static ferry_status read_array_header(ferry_text *text, ferry_vector *vector, imaginary_rule *rule)
{
    ferry_index *count = &vector->count;
    ferry_market_header header;
    FERRY_TRY(ferry_read_market_header(text, &header));
    if (header.format != FERRY_MARKET_ARRAY)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "a vector must be in the array format, not coordinate");
    *rule = header.field == FERRY_MARKET_COMPLEX ? IMAGINARY_ALWAYS : IMAGINARY_NEVER;
    if (*rule == IMAGINARY_ALWAYS && !ferry_is_complex(vector->type))
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "the values are complex, which %s cannot hold",
                                ferry_type_name(vector->type));
    if (*count < 0)
        *count = header.entries;
    if ((header.rows > 1 && header.cols > 1) || header.entries != *count)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "expected one row or column of %lld values, found %lld x %lld",
                                (long long)*count, (long long)header.rows, (long long)header.cols);
    return FERRY_OK;
}

static ferry_status grow(const ferry_lines *lines, size_t memory_limit, ferry_vector *vector,
                         ferry_index *room)
{
    size_t bytes = ferry_type_bytes(vector->type), most = memory_limit / bytes,
           wanted = 2 * (size_t)*room + 1024;
    if (wanted > most)
        wanted = most;
    void *values = wanted > (size_t)*room ? reallocarray(vector->values, wanted, bytes) : NULL;
    if (!values) {
        ferry_lines_fail(lines, FERRY_ERROR_MEMORY, "no memory for more than %lld values",
                         (long long)*room);
        return FERRY_ERROR_MEMORY;
    }
    vector->values = values;
    *room = (ferry_index)wanted;
    return FERRY_OK;
}

static ferry_status read_values(ferry_text *text, size_t memory_limit, ferry_vector *vector)
{
    ferry_lines *lines = &text->lines;
    imaginary_rule rule = ferry_is_complex(vector->type) ? IMAGINARY_IF_PRESENT : IMAGINARY_NEVER;
    if (ferry_at_market_banner(lines))
        FERRY_TRY(read_array_header(text, vector, &rule));
    ferry_index found = 0, room = 0;
    for (;; found++, text->values++) {
        FERRY_TRY(ferry_text_next_data(text));
        if (text->ended)
            break;
        if (found == vector->count)
            return ferry_lines_expected(lines, "no more than %lld values", (long long)found);
        if (found == room)
            FERRY_TRY(grow(lines, memory_limit, vector, &room));
        FERRY_TRY(take_value(lines, rule, vector, found));
        if (!ferry_at_line_end(lines))
            return ferry_lines_expected(lines, "only %s on the line",
                                        rule == IMAGINARY_NEVER ? "one number"
                                                                : "a real and an imaginary part");
    }
    if (found < vector->count)
        return ferry_lines_fail(lines, FERRY_ERROR_FILE, "expected %lld values, found %lld",
                                (long long)vector->count, (long long)found);
    vector->count = found;
    return FERRY_OK;
}

static ferry_status check_arguments(const char *path, const ferry_vector *vector)
{
    if (!path || !vector)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the path or the vector is NULL");
    if (!ferry_type_name(vector->type))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%d is not a ferry_type", (int)vector->type);
    return FERRY_OK;
}

ferry_status ferry_vector_read(const char *path, size_t memory_limit, ferry_vector *vector)
{
    FERRY_TRY(check_arguments(path, vector));
    vector->values = NULL;
    ferry_text text;
    ferry_status status = ferry_text_open(path, &text);
    if (status == FERRY_OK)
        status =
            read_values(&text, memory_limit ? memory_limit : ferry_host_memory_bytes(1), vector);
    ferry_text_close(&text);
    if (status != FERRY_OK) {
        free(vector->values);
        vector->values = NULL;
    }
    return status;
}

static void write_value(FILE *file, const ferry_vector *vector, ferry_index i)
{
    switch (vector->type) {
    case FERRY_I32:
        fprintf(file, "%" PRId32 "\n", ((const int32_t *)vector->values)[i]);
        break;
    case FERRY_U32:
        fprintf(file, "%" PRIu32 "\n", ((const uint32_t *)vector->values)[i]);
        break;
    case FERRY_I64:
        fprintf(file, "%" PRId64 "\n", ((const int64_t *)vector->values)[i]);
        break;
    case FERRY_U64:
        fprintf(file, "%" PRIu64 "\n", ((const uint64_t *)vector->values)[i]);
        break;
    case FERRY_F32:
        fprintf(file, "%.9g\n", ((const float *)vector->values)[i]);
        break;
    case FERRY_C32: {
        const float *parts = (const float *)vector->values + 2 * i;
        fprintf(file, "%.9g %.9g\n", parts[0], parts[1]);
        break;
    }
    case FERRY_C64: {
        const double *parts = (const double *)vector->values + 2 * i;
        fprintf(file, "%.17g %.17g\n", parts[0], parts[1]);
        break;
    }
    default:
        fprintf(file, "%.17g\n", ((const double *)vector->values)[i]);
    }
}

static void write_values(FILE *file, const void *content)
{
    const ferry_vector *vector = content;
    for (ferry_index i = 0; i < vector->count && !ferror(file); i++)
        write_value(file, vector, i);
}

ferry_status ferry_vector_write(const char *path, const ferry_vector *vector)
{
    FERRY_TRY(check_arguments(path, vector));
    if (vector->count < 0 || (vector->count > 0 && !vector->values))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the vector has a negative count, or no values");
    return ferry_write_file(path, write_values, vector);
}
