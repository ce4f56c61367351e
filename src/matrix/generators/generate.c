/* Reads a generator's name, has its family make the pattern, and sets the values. */
#include "matrix/generators/generate.h"

#include "matrix/generators/families.h"
#include "matrix/split.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char prefix[] = "gen:";

static const ferry_matrix_family *const families[] = {
    &ferry_stencil27_family,  &ferry_stencil7_family,   &ferry_mesh_family,
    &ferry_banded_family,     &ferry_random_family,     &ferry_rmat_family,
    &ferry_tetrahedra_family, &ferry_elasticity_family, &ferry_triangles_family,
    &ferry_saddle_family,     &ferry_coarse_family,     &ferry_lp_family,
    &ferry_circuit_family,    &ferry_roads_family,      &ferry_web_family,
};
enum { FAMILY_COUNT = sizeof families / sizeof *families };

typedef enum { VALUES_UNIFORM, VALUES_SPD, VALUES_RANDOM_SPD } value_style;

bool ferry_is_generator(const char *name)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static const ferry_matrix_family *find_family(const char *word, size_t length)
{
    for (int i = 0; i < FAMILY_COUNT; i++)
        if (strlen(families[i]->name) == length && memcmp(word, families[i]->name, length) == 0)
            return families[i];
    return NULL;
}

static ferry_status refuse_unknown_family(void)
{
    char names[256];
    size_t length = 0;
    for (int i = 0; i < FAMILY_COUNT && length < sizeof names; i++)
        length += (size_t)snprintf(names + length, sizeof names - length, "%s%s", i ? ", " : "",
                                   families[i]->name);
    return ferry_fail(
        FERRY_ERROR_ARGUMENT,
        "unknown generator; write gen:NAME:SIZE, where NAME is one of %s; or gen:tiled:COUNT:FILE",
        names);
}

/* Reads ":SIZE", and what may follow it. */
static ferry_status parse_options(const ferry_matrix_family *family, const char *text,
                                  ferry_pattern_request *request, value_style *style)
{
    char *ending = NULL;
    long number = *text && isdigit((unsigned char)text[1]) ? strtol(text + 1, &ending, 10) : 0;
    if (!ending || (*ending && *ending != ':') || number < family->least_size ||
        number > family->greatest_size)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "write gen:%s:SIZE, where SIZE is a whole number from %d to %d",
                          family->name, family->least_size, family->greatest_size);
    request->size = (int)number;

    if (!*ending)
        return FERRY_OK;
    if (family->stencil_points && strcmp(ending, ":spd") == 0)
        *style = VALUES_SPD;
    else if (family->stencil_points && strcmp(ending, ":rspd") == 0)
        *style = VALUES_RANDOM_SPD;
    else if (family->has_orders && strcmp(ending, ":banded") == 0)
        request->order = FERRY_BANDED_ORDER;
    else if (family->has_orders && strcmp(ending, ":random") == 0)
        request->order = FERRY_RANDOM_ORDER;
    else if (family->has_orders)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "only :banded or :random may follow the size");
    else
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "only :spd or :rspd may follow the size, and only for a stencil");
    return FERRY_OK;
}

static double uniform_value(int64_t row, int64_t column)
{
    return 0.5 + ferry_draw_real(FERRY_DRAW_VALUE, row, column);
}

static void set_dominant_row(ferry_index row, int64_t length, const int32_t *columns,
                             double *values)
{
    double magnitude = 0;
    int64_t diagonal = 0;
    for (int64_t i = 0; i < length; i++) {
        double value =
            columns[i] < row ? uniform_value(columns[i], row) : uniform_value(row, columns[i]);
        values[i] = -value;
        magnitude += value;
        if (columns[i] == row)
            diagonal = i;
    }
    /* The sum includes the diagonal's own draw, which makes the dominance strict. */
    values[diagonal] = magnitude;
}

static void set_values(const ferry_matrix_part *part, value_style style, int stencil_points)
{
    const ferry_matrix *matrix = &part->own;
#pragma omp parallel for schedule(dynamic, matrix->rows / 1024 + 1)
    for (ferry_index own = 0; own < matrix->rows; own++) {
        ferry_index row = part->first_row + own;
        int64_t begin = matrix->row_offsets[own], length = matrix->row_offsets[own + 1] - begin;
        const int32_t *columns = matrix->columns + begin;
        double *values = matrix->values + begin;
        switch (style) {
        case VALUES_UNIFORM:
            for (int64_t i = 0; i < length; i++)
                values[i] = uniform_value(row, columns[i]);
            break;
        case VALUES_SPD:
            for (int64_t i = 0; i < length; i++)
                values[i] = columns[i] == row ? stencil_points - 1 : -1;
            break;
        case VALUES_RANDOM_SPD:
            set_dominant_row(row, length, columns, values);
            break;
        }
    }
}

static int64_t entries_before(const ferry_matrix_family *family, int size, ferry_index row)
{
    if (family->entries_before)
        return (int64_t)family->entries_before(size, row);
    ferry_size_estimate whole = family->estimate(size);
    return (int64_t)(whole.entries * ((double)row / whole.rows));
}

static ferry_index first_row_of_part(const ferry_matrix_family *family, int size, int number,
                                     int count)
{
    ferry_size_estimate expected = family->estimate(size);
    const ferry_matrix whole = {.rows = (ferry_index)expected.rows,
                                .entries = (ferry_index)expected.entries};
    ferry_index low = 0, high = whole.rows;
    while (low < high) {
        ferry_index middle = (low + high) / 2;
        if (ferry_reaches_part(&whole, middle, entries_before(family, size, middle), number, count))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static ferry_status make_pattern(const ferry_matrix_family *family, ferry_pattern_request request,
                                 ferry_matrix_part *part)
{
    const int size = request.size;
    ferry_size_estimate expected = family->estimate(size);
    ferry_index first = first_row_of_part(family, size, part->number, part->count),
                end = first_row_of_part(family, size, part->number + 1, part->count);
    part->first_row = request.first_row = first;
    request.table_bytes = family->table_bytes ? family->table_bytes(size) : 0;
    part->all_rows = (ferry_index)expected.rows;
    const ferry_matrix sizes = {
        .rows = end - first,
        .cols = part->all_rows * (family->columns_per_row ? family->columns_per_row : 1),
        .entries = entries_before(family, size, end) - entries_before(family, size, first)};
    double bytes = ferry_matrix_bytes((double)sizes.rows, (double)sizes.entries);
    FERRY_TRY(ferry_check_matrix_memory(request.options, bytes + request.table_bytes, &sizes));
    FERRY_TRY(ferry_matrix_allocate_rows(&part->own, sizes.rows, sizes.cols));
    return sizes.rows ? family->make_pattern(&request, &part->own)
                      : ferry_matrix_allocate_entries(&part->own);
}

static ferry_status generate(const char *name, const ferry_matrix_read_options *options,
                             ferry_matrix_part *part)
{
    const char *word = name + strlen(prefix);
    size_t length = strcspn(word, ":");
    const ferry_matrix_family *family = find_family(word, length);
    if (!family)
        return refuse_unknown_family();
    ferry_pattern_request request = {.options = options};
    value_style style = VALUES_UNIFORM;
    FERRY_TRY(parse_options(family, word + length, &request, &style));
    FERRY_TRY(make_pattern(family, request, part));
    set_values(part, style, family->stencil_points);
    return FERRY_OK;
}

ferry_status ferry_matrix_generate_part(const char *name, const ferry_matrix_read_options *options,
                                        ferry_matrix_part *part)
{
    ferry_status status = generate(name, options, part);
    return status == FERRY_OK ? FERRY_OK : ferry_fail(status, "%s: %s", name, ferry_error());
}
