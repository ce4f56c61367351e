#include "matrix/formats/vector_reader.h"

#include "matrix/formats/boeing_header.h"
#include "matrix/formats/market_header.h"
#include "runtime/types.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A file that is too long is counted for the message, but an endless one must end too. */
enum { MOST_SURPLUS_VALUES = 1 << 24 };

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

/* NumPy takes any # for a comment. A spreadsheet's #N/A or #DIV/0! stands for a value, though. */
static bool at_values_end(const ferry_lines *lines)
{
    const char *word = lines->cursor, *end = word;
    if (*word != '#')
        return ferry_at_line_end(lines);
    while (!ferry_ends_word(*end))
        end++;
    bool is_shouted = word[1] >= 'A' && word[1] <= 'Z' && (end[-1] == '!' || end[-1] == '?');
    bool is_missing = end - word == 4 && memcmp(word, "#N/A", 4) == 0;
    return !is_shouted && !is_missing;
}

static ferry_status next_values(ferry_text *text)
{
    while (!text->ended && at_values_end(&text->lines))
        FERRY_TRY(ferry_text_next_line(text));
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
        if (rule == IMAGINARY_ALWAYS || (rule == IMAGINARY_IF_PRESENT && !at_values_end(lines)))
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

static ferry_status read_header(ferry_text *text, ferry_vector *vector, ferry_market_header *header)
{
    FERRY_TRY(ferry_read_market_header(text, header));
    if (header->field == FERRY_MARKET_COMPLEX && !ferry_is_complex(vector->type))
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "the values are complex, which %s cannot hold",
                                ferry_type_name(vector->type));
    ferry_index count =
        header->format == FERRY_MARKET_ARRAY ? header->entries : header->rows * header->cols;
    if (vector->count < 0)
        vector->count = count;
    if ((header->rows > 1 && header->cols > 1) || count != vector->count)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "expected one row or column of %lld values, found %lld x %lld",
                                (long long)vector->count, (long long)header->rows,
                                (long long)header->cols);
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

static ferry_status refuse_rest_of_line(const ferry_lines *lines, imaginary_rule rule)
{
    return ferry_lines_expected(lines, "only %s on the line",
                                rule == IMAGINARY_NEVER ? "one number"
                                                        : "a real and an imaginary part");
}

/* Uses up the numbers at the cursor. */
static ferry_index count_numbers(ferry_lines *lines)
{
    ferry_index count = 0;
    for (double number; ferry_take_real(lines, &number);)
        count++;
    return count;
}

/* Two numbers are one complex value, unless just two values are wanted and nothing follows. */
static bool is_row(ferry_lines lines, const ferry_vector *vector)
{
    ferry_index numbers = count_numbers(&lines);
    if (!ferry_is_complex(vector->type))
        return numbers > 1;
    return numbers > 1 && numbers == vector->count && !ferry_lines_advance(&lines);
}

static ferry_status refuse_surplus(ferry_text *text, bool is_one_row, ferry_index wanted)
{
    const ferry_lines first = text->lines;
    ferry_index surplus = is_one_row ? count_numbers(&text->lines) : 0;
    for (double number; !is_one_row && !text->ended && surplus < MOST_SURPLUS_VALUES; surplus++) {
        if (!ferry_take_real(&text->lines, &number))
            return ferry_lines_expected(&text->lines, "no more than %lld values",
                                        (long long)wanted);
        text->values++;
        FERRY_TRY(ferry_text_next_line(text));
        FERRY_TRY(next_values(text));
    }
    if (surplus == 0)
        return ferry_lines_expected(&text->lines, "no more than %lld values", (long long)wanted);
    return ferry_lines_fail(&first, FERRY_ERROR_FILE, "expected %lld values, found %s%lld",
                            (long long)wanted, is_one_row || text->ended ? "" : "more than ",
                            (long long)wanted + surplus);
}

/* A row must be the only line, or a table would pass for a vector. */
static ferry_status end_row(ferry_text *text)
{
    const ferry_lines row = text->lines;
    FERRY_TRY(next_values(text));
    if (text->ended)
        return FERRY_OK;
    return ferry_lines_fail(&row, FERRY_ERROR_FILE,
                            "expected only one number on the line, since line %lld has more",
                            (long long)text->lines.number);
}

static ferry_status read_list(ferry_text *text, imaginary_rule rule, bool is_one_row,
                              size_t memory_limit, ferry_vector *vector)
{
    ferry_lines *lines = &text->lines;
    ferry_index found = 0, room = 0;
    for (; !text->ended; found++) {
        if (found == vector->count)
            return refuse_surplus(text, is_one_row, found);
        if (found == room)
            FERRY_TRY(grow(lines, memory_limit, vector, &room));
        FERRY_TRY(take_value(lines, rule, vector, found));
        text->values++;
        if (at_values_end(lines))
            FERRY_TRY(is_one_row ? end_row(text) : next_values(text));
        else if (!is_one_row)
            return refuse_rest_of_line(lines, rule);
    }
    if (found < vector->count)
        return ferry_lines_fail(lines, FERRY_ERROR_FILE, "expected %lld values, found %lld",
                                (long long)vector->count, (long long)found);
    vector->count = found;
    return FERRY_OK;
}

static double real_at(const ferry_vector *vector, ferry_index place)
{
    return is_single(vector->type) ? ((const float *)vector->values)[place]
                                   : ((const double *)vector->values)[place];
}

/* Duplicates are summed, as in a matrix. Sums of integers could overflow, so those are refused. */
static ferry_status add_value(ferry_lines *lines, imaginary_rule rule, ferry_vector *vector,
                              ferry_index i)
{
    int parts = ferry_value_parts(ferry_is_complex(vector->type));
    if (parts == 1 && vector->type != FERRY_F32 && vector->type != FERRY_F64) {
        size_t bytes = ferry_type_bytes(vector->type);
        if (memcmp((char *)vector->values + (size_t)i * bytes, &(uint64_t){0}, bytes) != 0)
            return ferry_lines_fail(lines, FERRY_ERROR_FILE, "element %lld is given twice",
                                    (long long)i + 1);
        return take_value(lines, rule, vector, i);
    }
    double before[2];
    for (int k = 0; k < parts; k++)
        before[k] = real_at(vector, parts * i + k);
    FERRY_TRY(take_value(lines, rule, vector, i));
    for (int k = 0; k < parts; k++)
        if (before[k] != 0)
            set_real(vector, parts * i + k, before[k] + real_at(vector, parts * i + k));
    return FERRY_OK;
}

static ferry_status read_entry(ferry_lines *lines, const ferry_market_header *header,
                               imaginary_rule rule, ferry_vector *vector)
{
    static const char one[] = "1\n";
    int64_t row, column;
    if (!ferry_take_count(lines, 1, header->rows, &row))
        return ferry_refuse_market_index(lines, "row", header->rows);
    if (!ferry_take_count(lines, 1, header->cols, &column))
        return ferry_refuse_market_index(lines, "column", header->cols);
    ferry_lines implied = {lines->name, lines->number, one, one + strlen(one), one + strlen(one)};
    FERRY_TRY(add_value(header->field == FERRY_MARKET_PATTERN ? &implied : lines, rule, vector,
                        row + column - 2));
    return at_values_end(lines) ? FERRY_OK : ferry_expect_line_end(lines);
}

static ferry_status read_entries(ferry_text *text, const ferry_market_header *header,
                                 imaginary_rule rule, size_t memory_limit, ferry_vector *vector)
{
    ferry_lines *lines = &text->lines;
    size_t bytes = ferry_type_bytes(vector->type);
    if ((size_t)vector->count <= memory_limit / bytes)
        vector->values = calloc((size_t)vector->count + 1, bytes);
    if (!vector->values)
        return ferry_lines_fail(lines, FERRY_ERROR_MEMORY, "no memory for %lld values",
                                (long long)vector->count);
    long long promised = header->entries, found = 0;
    FERRY_TRY(next_values(text));
    for (; !text->ended; found++) {
        if (found == promised)
            return ferry_lines_expected(lines, "no more entries than the %lld promised", promised);
        FERRY_TRY(read_entry(lines, header, rule, vector));
        text->values++;
        FERRY_TRY(next_values(text));
    }
    if (found < promised)
        return ferry_lines_fail(lines, FERRY_ERROR_FILE, "%lld %s promised, %lld found", promised,
                                promised == 1 ? "entry" : "entries", found);
    return FERRY_OK;
}

static ferry_status read_market_vector(ferry_text *text, size_t memory_limit, ferry_vector *vector)
{
    ferry_market_header header;
    FERRY_TRY(read_header(text, vector, &header));
    imaginary_rule rule = header.field == FERRY_MARKET_COMPLEX ? IMAGINARY_ALWAYS : IMAGINARY_NEVER;
    if (header.format == FERRY_MARKET_COORDINATE)
        return read_entries(text, &header, rule, memory_limit, vector);
    FERRY_TRY(next_values(text));
    return read_list(text, rule, false, memory_limit, vector);
}

ferry_status ferry_read_vector_text(ferry_text *text, size_t memory_limit, ferry_vector *vector)
{
    if (ferry_at_market_banner(&text->lines))
        return read_market_vector(text, memory_limit, vector);
    if (ferry_at_boeing_header(&text->lines))
        return ferry_lines_fail(&text->lines, FERRY_ERROR_UNSUPPORTED,
                                "this is a Rutherford-Boeing file, which Ferry reads only as a "
                                "matrix; save the vector as text or Matrix Market");
    FERRY_TRY(next_values(text));
    bool is_one_row = !text->ended && is_row(text->lines, vector);
    bool takes_pairs = ferry_is_complex(vector->type) && !is_one_row;
    return read_list(text, takes_pairs ? IMAGINARY_IF_PRESENT : IMAGINARY_NEVER, is_one_row,
                     memory_limit, vector);
}
