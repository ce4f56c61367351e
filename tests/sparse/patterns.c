#include "patterns.h"

#include <math.h>
#include <stdlib.h>

/* Room for one more than `count` elements. It doubles at each power of two. */
static void *with_room(void *array, ferry_index count, size_t element_bytes)
{
    if (count & (count - 1))
        return array;
    array = realloc(array, (size_t)(2 * count + 2) * element_bytes);
    if (!array)
        abort();
    return array;
}

/* Columns beyond the matrix are dropped. */
static void add_entry(pattern *p, ferry_index column)
{
    if (column < 0 || column >= p->cols)
        return;
    p->columns = with_room(p->columns, p->entries, sizeof *p->columns);
    p->columns[p->entries++] = (int32_t)column;
}

static void end_row(pattern *p)
{
    p->offsets = with_room(p->offsets, p->rows, sizeof *p->offsets);
    p->offsets[0] = 0;
    p->offsets[++p->rows] = p->entries;
}

void add_random_row(pattern *p, ferry_index length, uint64_t *seed)
{
    for (ferry_index k = 0; k < length; k++)
        add_entry(p, random_below(seed, p->cols));
    end_row(p);
}

static ferry_index between(uint64_t *seed, ferry_index least, ferry_index most)
{
    return least + random_below(seed, most - least + 1);
}

/* One below a power of two, that power, or one above. */
static ferry_index near_power(uint64_t *seed, int most_bits)
{
    ferry_index power = INT64_C(1) << between(seed, 0, most_bits);
    return power + between(seed, -1, 1);
}

static void add_short_rows(pattern *p, ferry_index count, ferry_index longest, uint64_t *seed)
{
    for (ferry_index row = 0; row < count; row++)
        add_random_row(p, between(seed, 0, longest), seed);
}

static void tiny(pattern *p, ferry_index size, uint64_t *seed)
{
    (void)size;
    p->cols = between(seed, 1, 5);
    add_short_rows(p, between(seed, 1, 5), 4, seed);
}

static void tall(pattern *p, ferry_index size, uint64_t *seed)
{
    p->cols = between(seed, 1, 40);
    ferry_index longest = between(seed, 1, 9);
    add_short_rows(p, size / longest, longest, seed);
}

static void wide(pattern *p, ferry_index size, uint64_t *seed)
{
    ferry_index rows = between(seed, 1, 12);
    add_short_rows(p, rows, 2 * size / rows, seed);
}

static void equal_rows(pattern *p, ferry_index size, uint64_t *seed)
{
    ferry_index length = near_power(seed, 9);
    for (ferry_index row = 0; row <= size / (length + 1); row++)
        add_random_row(p, length, seed);
}

static void lengths_near_powers(pattern *p, ferry_index size, uint64_t *seed)
{
    while (p->entries < size)
        add_random_row(p, near_power(seed, 13), seed);
}

/* Rows that end just where tiles do, with empty ones between. */
static void whole_tiles(pattern *p, ferry_index size, uint64_t *seed)
{
    while (p->entries < size) {
        ferry_index tile = INT64_C(128) << between(seed, 0, 5);
        add_short_rows(p, between(seed, 0, 2), 0, seed);
        add_random_row(p, tile - p->entries % tile, seed);
    }
    add_short_rows(p, between(seed, 0, 2), 0, seed);
}

static void empty_runs(pattern *p, ferry_index size, uint64_t *seed)
{
    for (int run = 0; run < 3; run++) {
        add_short_rows(p, run ? size / 60 : 0, 40, seed);
        add_short_rows(p, between(seed, 0, 3) ? between(seed, 1000, 2000 + size / 10) : 0, 0, seed);
    }
}

static void huge_row(pattern *p, ferry_index size, uint64_t *seed)
{
    add_short_rows(p, between(seed, 0, 2) * size / 20, 6, seed);
    add_random_row(p, between(seed, size / 2, size) + 4096, seed);
    add_short_rows(p, between(seed, 0, 2) * size / 20, 6, seed);
}

static void unequal_halves(pattern *p, ferry_index size, uint64_t *seed)
{
    ferry_index longest[2] = {between(seed, 0, 6), between(seed, 30, 200)};
    ferry_index first = between(seed, 0, 1), rows = 2 * size / longest[1] + 1;
    add_short_rows(p, rows, longest[first], seed);
    add_short_rows(p, rows + between(seed, 0, 1), longest[1 - first], seed);
}

/* Both the rows' lengths and the columns' use. */
static void power_law(pattern *p, ferry_index size, uint64_t *seed)
{
    while (p->entries < size) {
        double length = fmin(pow(1 - random_real(seed), -1.1) - 1, (double)size);
        for (ferry_index k = 0; k < (ferry_index)length; k++)
            add_entry(p, (ferry_index)(pow(random_real(seed), 5) * (double)p->cols));
        end_row(p);
    }
}

static void banded(pattern *p, ferry_index size, uint64_t *seed)
{
    ferry_index below = near_power(seed, 5), above = near_power(seed, 2);
    p->cols = size / (below + above + 1) + 1;
    while (p->rows < p->cols) {
        for (ferry_index column = p->rows - below; column <= p->rows + above; column++)
            add_entry(p, column);
        end_row(p);
    }
}

/* Of 7 or 27 points on a cube. */
static void stencil(pattern *p, ferry_index size, uint64_t *seed)
{
    bool has_corners = between(seed, 0, 1);
    ferry_index n = (ferry_index)cbrt((double)size / (has_corners ? 27 : 7)) + 1;
    p->cols = n * n * n;
    while (p->rows < p->cols) {
        for (int point = 0; point < 27; point++) {
            int di = point / 9 - 1, dj = point / 3 % 3 - 1, dk = point % 3 - 1;
            ferry_index j = p->rows / n % n + dj, k = p->rows % n + dk;
            if (j >= 0 && j < n && k >= 0 && k < n &&
                (has_corners || abs(di) + abs(dj) + abs(dk) <= 1))
                add_entry(p, p->rows + (di * n + dj) * n + dk);
        }
        end_row(p);
    }
}

/* A mesh with several unknowns a node. Where it is ragged, some nodes have fewer unknowns and some
 * blocks lack entries. */
static void add_blocks(pattern *p, ferry_index size, bool ragged, uint64_t *seed)
{
    ferry_index side = between(seed, 2, 6), reach = between(seed, 2, 12);
    p->cols = size / (side * reach) + side;
    while (p->rows < p->cols) {
        ferry_index first = p->rows, height = side - (ragged && between(seed, 0, 9) == 0);
        uint64_t neighbours = random_bits(seed);
        for (ferry_index row = 0; row < height; row++) {
            for (ferry_index k = 0; k < 2 * reach * side; k++) {
                if ((neighbours >> k / side & 1) && !(ragged && between(seed, 0, 299) == 0))
                    add_entry(p, first - reach * side + k);
            }
            end_row(p);
        }
    }
}

static void dense_blocks(pattern *p, ferry_index size, uint64_t *seed)
{
    add_blocks(p, size, false, seed);
}

static void ragged_blocks(pattern *p, ferry_index size, uint64_t *seed)
{
    add_blocks(p, size, true, seed);
}

/* Stretches of rows whose columns just fit 15 or 16 bits, or just do not. */
static void far_columns(pattern *p, ferry_index size, uint64_t *seed)
{
    p->cols = between(seed, 65540, 70000 + size);
    while (p->entries < size) {
        ferry_index span = (INT64_C(32768) << between(seed, 0, 1)) + between(seed, -2, 1);
        span = between(seed, 0, 3) ? span : p->cols - 1;
        ferry_index first = random_below(seed, p->cols - span);
        for (ferry_index rows = near_power(seed, 9); rows > 0; rows--) {
            add_entry(p, first);
            for (ferry_index k = between(seed, 0, 6); k > 0; k--)
                add_entry(p, first + random_below(seed, span));
            add_entry(p, first + span);
            end_row(p);
        }
    }
}

/* Regions of different kinds, one under the other. */
static void regions(pattern *p, ferry_index size, uint64_t *seed)
{
    for (int region = 0; region < 3; region++) {
        pattern part = random_pattern((int)random_below(seed, family_count - 1), size / 3, seed);
        p->cols = part.cols > p->cols ? part.cols : p->cols;
        for (ferry_index row = 0; row < part.rows; row++) {
            for (ferry_index k = part.offsets[row]; k < part.offsets[row + 1]; k++)
                add_entry(p, part.columns[k]);
            end_row(p);
        }
        free_pattern(&part);
    }
}

#define FAMILY(name) \
    {                \
#name, name  \
    }
static const struct {
    const char *name;
    void (*make)(pattern *p, ferry_index size, uint64_t *seed);
} families[] = {
    FAMILY(tiny),         FAMILY(tall),          FAMILY(wide),        FAMILY(lengths_near_powers),
    FAMILY(equal_rows),   FAMILY(whole_tiles),   FAMILY(empty_runs),  FAMILY(unequal_halves),
    FAMILY(huge_row),     FAMILY(power_law),     FAMILY(banded),      FAMILY(stencil),
    FAMILY(dense_blocks), FAMILY(ragged_blocks), FAMILY(far_columns), FAMILY(regions),
};
const int family_count = COUNT_OF(families);

pattern random_pattern(int family, ferry_index size, uint64_t *seed)
{
    pattern p = {.family = families[family].name, .cols = between(seed, 1, size / 2)};
    families[family].make(&p, size, seed);
    return p;
}

void free_pattern(pattern *p)
{
    free(p->offsets);
    free(p->columns);
}
