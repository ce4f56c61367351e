/* The steps that several kernels take. None has a team barrier unless it says so. */

typedef struct {
    FERRY_GLOBAL const int32_t *offsets_32;
    FERRY_GLOBAL const int64_t *offsets_64;
    FERRY_GLOBAL const int32_t *columns;
    FERRY_GLOBAL const scalar *values, *x;
} csr;

/* Gathers those of a CSR_PRODUCT's parameters. */
#define GATHER_CSR(name) \
    (void)rows;          \
    const csr name = {POSITIONS(offsets), columns, values, x}

/* The first rows of a team's turns, when `teams` teams take `step` rows each in turn. */
#define EACH_TURN(first, team, teams, step, begin, end)                \
    for (ferry_index first = (begin) + (team) * (step); first < (end); \
         first += (ferry_index)(teams) * (step))

FERRY_FORCE_INLINE ferry_index start_of(csr a, ferry_index row)
{
    return POSITION(a.offsets, row);
}

FERRY_FORCE_INLINE scalar product_at(csr a, ferry_index k)
{
    return times(a.values[k], a.x[a.columns[k]]);
}

/* Where a position falls among `count` entries from `begin`: 0 to `count`. */
FERRY_FORCE_INLINE int clamped(ferry_index position, ferry_index begin, int count)
{
    return (int)lesser(greater(position - begin, 0), count);
}

FERRY_FORCE_INLINE scalar sum_entries(csr a, ferry_index begin, ferry_index end, int stride)
{
    scalar sum = zero();
    for (ferry_index k = begin; k < end; k += stride)
        sum = plus(sum, product_at(a, k));
    return sum;
}

FERRY_FORCE_INLINE scalar sum_scratch(FERRY_LOCAL const scalar *terms, int begin, int end,
                                      int stride)
{
    scalar sum = zero();
    for (int j = begin; j < end; j += stride)
        sum = plus(sum, terms[j]);
    return sum;
}

/* At group level. */
FERRY_FORCE_INLINE scalar group_sum_scratch(FERRY_CONTEXT, FERRY_LOCAL const scalar *terms,
                                            int begin, int end)
{
    FERRY_NO_BARRIERS;
    scalar sum = zero();
    FERRY_GROUP_REDUCE(j, begin, end, SCALAR_SUM(sum))
        sum = plus(sum, terms[j]);
    return sum;
}

/* A group sums each of `count` rows from `first` into `sums`. */
FERRY_FORCE_INLINE void sum_rows_by_groups(FERRY_CONTEXT, csr a, ferry_index first, int count,
                                           int width, FERRY_LOCAL scalar *sums)
{
    FERRY_NO_BARRIERS;
    FERRY_GROUPS(i, 0, count, width) {
        scalar sum = zero();
        FERRY_GROUP_REDUCE(k, start_of(a, first + i), start_of(a, first + i + 1), SCALAR_SUM(sum))
            sum = plus(sum, product_at(a, k));
        FERRY_GROUP_SINGLE sums[i] = sum;
    }
}

/* Puts the products of `count` entries from `begin` in scratch: at most `depth` for each lane, and
 * that is a constant. A lane starts all its loads of the matrix before it waits for one. */
FERRY_FORCE_INLINE void stage_products(FERRY_CONTEXT, csr a, ferry_index begin, int count,
                                       int depth, FERRY_LOCAL scalar *products)
{
    FERRY_NO_BARRIERS;
    FERRY_GLOBAL const int32_t *columns = a.columns + begin;
    FERRY_GLOBAL const scalar *values = a.values + begin;
    FERRY_LANES(lane) {
        if (lane >= count)
            continue;
        int32_t column[LANE_PRODUCTS];
        scalar value[LANE_PRODUCTS];
        FERRY_UNROLL
        for (int k = 0; k < depth; k++) {
            int j = (int)lane + k * ferry_team_size();
            column[k] = j < count ? FERRY_LOAD_STREAMING(int32_t, columns + j) : 0;
            value[k] = j < count ? load_once(values + j) : zero();
        }
        FERRY_UNROLL
        for (int k = 0; k < depth; k++)
            value[k] = times(value[k], a.x[column[k]]);
        FERRY_UNROLL
        for (int k = 0; k < depth; k++) {
            int j = (int)lane + k * ferry_team_size();
            if (j < count)
                products[j] = value[k];
        }
    }
}

/* Defines a function in which `width` lanes stride over a row, leave their sums in scratch and fold
 * them by halving. It has the barriers of EACH, which is a team's loop or a group's. */
#define DEFINE_SCRATCH_FOLD(name, EACH)                                                   \
    FERRY_FORCE_INLINE scalar name(FERRY_CONTEXT, csr a, ferry_index row, int width,      \
                                   FERRY_LOCAL scalar *sums)                              \
    {                                                                                     \
        ferry_index begin = start_of(a, row), end = start_of(a, row + 1);                 \
        int live = clamped(end, begin, width), distance = 1;                              \
        while (distance < live)                                                           \
            distance *= 2;                                                                \
        EACH(lane, 0, distance) sums[lane] = sum_entries(a, begin + lane, end, width);    \
        while ((distance /= 2) > 0)                                                       \
            EACH(lane, 0, distance) sums[lane] = plus(sums[lane], sums[lane + distance]); \
        return sums[0];                                                                   \
    }
