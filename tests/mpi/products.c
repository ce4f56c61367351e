/* All numbers here are small integers, so products are exact in any order. */
#include "mpi/suite.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static bool has_floats(ferry_type type)
{
    return type == FERRY_F32 || type == FERRY_C32;
}

static int parts_of(ferry_type type)
{
    return type == FERRY_C32 || type == FERRY_C64 ? 2 : 1;
}

static size_t bytes_of(ferry_type type, ferry_index count)
{
    return (size_t)(count * parts_of(type)) * (has_floats(type) ? sizeof(float) : sizeof(double));
}

static void put(ferry_type type, void *array, ferry_index k, ferry_c64 z)
{
    for (int part = 0; part < parts_of(type); part++) {
        if (has_floats(type))
            ((float *)array)[k * parts_of(type) + part] = (float)(part ? z.im : z.re);
        else
            ((double *)array)[k * parts_of(type) + part] = part ? z.im : z.re;
    }
}

/* A number that every rank can work out. */
static ferry_c64 number(ferry_type type, uint64_t key)
{
    double re = (double)(random_below(&key, 9) - 4), im = (double)(random_below(&key, 9) - 4);
    return ferry_c64_make(re, parts_of(type) == 2 ? im : 0);
}

static void multiply(ferry_mpi_matrix *matrix, ferry_type type, ferry_c64 a, const void *x,
                     ferry_c64 b, void *y)
{
    ferry_c32 alpha = {(float)a.re, (float)a.im}, beta = {(float)b.re, (float)b.im};
    OK(type == FERRY_F32   ? ferry_mpi_spmv_f32(matrix, alpha.re, x, beta.re, y)
       : type == FERRY_F64 ? ferry_mpi_spmv_f64(matrix, a.re, x, b.re, y)
       : type == FERRY_C32 ? ferry_mpi_spmv_c32(matrix, alpha, x, beta, y)
                           : ferry_mpi_spmv_c64(matrix, a, x, b, y));
}

enum { MOST_ROWS = 40, LONGEST_ROW = 9, MOST_ENTRIES = MOST_ROWS * LONGEST_ROW };

/* Rectangular, with ranks that lack rows, columns or both. */
typedef struct {
    ferry_type type;
    ferry_index rows, cols, first_col, all_cols;
    int64_t offsets[MOST_ROWS + 1], columns[MOST_ENTRIES];
} random_rows;

static random_rows draw_rows(uint64_t seed, ferry_type type)
{
    random_rows a = {.type = type};
    for (int rank = 0; rank < rank_count; rank++) {
        ferry_index rows = random_below(&seed, 4) ? random_below(&seed, MOST_ROWS + 1) : 0;
        ferry_index cols = random_below(&seed, 4) ? random_below(&seed, MOST_ROWS + 1) : 0;
        if (rank == own_rank)
            a = (random_rows){.type = type, .rows = rows, .cols = cols, .first_col = a.all_cols};
        a.all_cols = (rank == own_rank ? a.first_col : a.all_cols) + cols;
    }
    seed += (uint64_t)own_rank;
    bool stays_home = random_below(&seed, 4) == 0;
    ferry_index first = stays_home ? a.first_col : 0, span = stays_home ? a.cols : a.all_cols;
    for (ferry_index row = 0, k = 0; row < a.rows; a.offsets[++row] = k) {
        for (int64_t left = span ? random_below(&seed, LONGEST_ROW + 1) : 0; left > 0; left--)
            a.columns[k++] = first + random_below(&seed, span);
    }
    return a;
}

static void fill_values(const random_rows *a, uint64_t round, void *values)
{
    for (ferry_index k = 0; k < a->offsets[a->rows]; k++)
        put(a->type, values, k, number(a->type, 7 * (uint64_t)k + round));
}

static void expect_product(ferry_mpi_matrix *matrix, const random_rows *a, uint64_t round)
{
    ferry_type type = a->type;
    ferry_c64 alpha = number(type, 11 + round), beta = round ? number(type, 5) : (ferry_c64){0, 0};
    ferry_c64 x[MOST_ROWS] = {{0, 0}}, y[MOST_ROWS] = {{0, 0}};
    alpha.re = 5;
    for (ferry_index j = 0; j < a->cols; j++)
        put(type, x, j, number(type, (uint64_t)(a->first_col + j) + 1000 * round));
    for (ferry_index i = 0; i < a->rows; i++)
        put(type, y, i, round ? number(type, (uint64_t)i) : ferry_c64_make(NAN, NAN));
    char *device_x, *device_y;
    OK(FERRY_NEW(queue, &device_x, (ferry_index)bytes_of(type, a->cols)));
    OK(FERRY_NEW(queue, &device_y, (ferry_index)bytes_of(type, a->rows)));
    OK(ferry_copy(queue, device_x, x, bytes_of(type, a->cols)));
    OK(ferry_copy(queue, device_y, y, bytes_of(type, a->rows)));
    multiply(matrix, type, alpha, device_x, beta, device_y);
    OK(ferry_mpi_wait(world));
    for (ferry_index i = 0; i < a->rows; i++) {
        ferry_c64 sum = {0, 0};
        for (int64_t k = a->offsets[i]; k < a->offsets[i + 1]; k++)
            sum = ferry_c64_add(
                sum, ferry_c64_mul(number(type, 7 * (uint64_t)k + round),
                                   number(type, (uint64_t)a->columns[k] + 1000 * round)));
        sum = ferry_c64_add(ferry_c64_mul(alpha, sum),
                            ferry_c64_mul(beta, number(type, (uint64_t)i)));
        union {
            float floats[2];
            double doubles[2];
        } got = {.doubles = {0, 0}};
        OK(ferry_copy(queue, &got, device_y + bytes_of(type, i), bytes_of(type, 1)));
        CHECK(sum.re == (has_floats(type) ? got.floats[0] : got.doubles[0]));
        CHECK(sum.im == (has_floats(type) ? got.floats[1] : got.doubles[1]));
    }
    OK(ferry_free(queue, device_x));
    OK(ferry_free(queue, device_y));
}

static void random_products_are_exact(ferry_mpi_ranks *ranks, uint64_t seed, ferry_type type)
{
    random_rows a = draw_rows(seed, type);
    bool is_narrow = seed / 4 % 2;
    struct {
        random_rows wide;
        int32_t offsets[MOST_ROWS + 1], columns[MOST_ENTRIES];
        ferry_c64 values[MOST_ENTRIES];
    } lent = {.wide = a};
    for (int k = 0; k < MOST_ENTRIES; k++)
        lent.columns[k] = (int32_t)a.columns[k];
    for (int row = 0; row <= MOST_ROWS; row++)
        lent.offsets[row] = (int32_t)a.offsets[row];
    fill_values(&a, 0, lent.values);
    ferry_mpi_csr own = {.rows = a.rows,
                         .cols = a.cols,
                         .entries = a.offsets[a.rows],
                         .offset_type = is_narrow ? FERRY_I32 : FERRY_I64,
                         .column_type = is_narrow ? FERRY_I32 : FERRY_I64,
                         .value_type = type,
                         .offsets = is_narrow ? (void *)lent.offsets : lent.wide.offsets,
                         .columns = is_narrow ? (void *)lent.columns : lent.wide.columns,
                         .values = lent.values};
    ferry_spmv_options options = {.strategy = seed % 3 == 2 && !is_brief ? "thread-row" : NULL};
    ferry_mpi_matrix *matrix;
    OK(ferry_mpi_matrix_create(ranks, &own, &options, &matrix));
    const ferry_mpi_report *report = ferry_mpi_matrix_report(matrix);
    CHECK(report->cols == a.all_cols && report->first_col == a.first_col);
    for (uint64_t round = 0; round < 2; round++) {
        /* The matrix has no more need of the arrays. */
        memset(&lent, 0x7f, sizeof lent);
        expect_product(matrix, &a, round);
        fill_values(&a, round + 1, lent.values);
        OK(ferry_mpi_refresh(matrix, lent.values));
    }
    ferry_mpi_matrix_destroy(matrix);
}

static void rows_are_split_by_entries(void)
{
    test_matrix a = random_matrix(9, 200, 2, true);
    ferry_index first, rows;
    OK(ferry_mpi_split_rows(MPI_COMM_WORLD, own_rank == rank_count / 2 ? a.rows : 0, a.offsets,
                            &first, &rows));
    for (int end = 0; end < 2; end++) {
        ferry_index row = first + end * rows;
        int64_t wanted = (a.offsets[a.rows] + a.rows) * (own_rank + end) / rank_count;
        CHECK(a.offsets[row] + row >= wanted &&
              (row == 0 || a.offsets[row - 1] + row - 1 < wanted));
    }
    test_system from_all = split_system(a);
    CHECK(from_all.first == first && from_all.own.rows == rows);
    free_system(&from_all);
}

static void only_neighbours_hear_of_a_product(void)
{
    int side = 3 * rank_count + 2;
    seen = (traffic){0};
    test_system system = plan_system(grid_matrix(side));
    traffic planning = seen;
    seen = (traffic){0};
    OK(ferry_mpi_spmv_f64(system.matrix, 1, system.x, 0, system.y));
    const ferry_mpi_report *report = ferry_mpi_matrix_report(system.matrix);
    CHECK(seen.reductions == 0 && seen.products_in_flight == (rank_count > 1));
    int count = 0;
    for (int rank = 0; rank < rank_count; rank++) {
        int is_beside = abs(rank - own_rank) == 1;
        CHECK(planning.announcements[rank] == is_beside && planning.messages[rank] == is_beside);
        CHECK(seen.messages[rank] == is_beside);
        if (!is_beside)
            continue;
        ferry_mpi_neighbour other = report->neighbours[count++];
        CHECK(other.rank == rank && other.sent_bytes == seen.bytes[rank]);
        CHECK(other.sent_bytes == (size_t)side * 8 && other.received_bytes == other.sent_bytes);
    }
    CHECK(report->neighbour_count == count && report->first_row == system.first);
    CHECK(report->rows == side * side && report->entries == 5 * side * side - 4 * side);
    CHECK(report->remote_entries >= count * side && report->remote_entries <= count * (side + 1));
    CHECK(report->bytes >= report->local->bytes + (size_t)(count * side) * 16);

    /* With x = 1, y counts the grid's outside neighbours of each point. */
    double sum;
    OK(ferry_mpi_dot_f64(world, system.own.rows, system.x, system.y, &sum));
    CHECK(sum == 4 * side);
    free_system(&system);
}

/* Each rank has 2^31 - 1 elements of x, of which two are ever touched. */
static void columns_pass_32_bits(void)
{
    size_t bytes = INT32_MAX * sizeof(float);
    float *x = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    CHECK(x != MAP_FAILED);
    x[0] = 3;
    x[INT32_MAX - 1] = (float)own_rank + 2;
    int64_t offsets[] = {0, 2};
    int64_t columns[] = {(int64_t)rank_count * INT32_MAX - 1, (int64_t)own_rank * INT32_MAX};
    float values[] = {10, 1}, y;
    ferry_mpi_csr own = {1,         INT32_MAX, 2,       FERRY_I64, FERRY_I64,
                         FERRY_F32, offsets,   columns, values};
    ferry_mpi_matrix *matrix;
    OK(ferry_mpi_matrix_create(world, &own, NULL, &matrix));
    OK(ferry_mpi_spmv_f32(matrix, 1, x, 0, &y));
    double sum;
    OK(ferry_mpi_dot_f32(world, 1, x, &y, &sum));
    CHECK(y == (float)(10 * (rank_count + 1) + 3) && sum == 3.0 * y * rank_count);
    ferry_mpi_matrix_destroy(matrix);
    munmap(x, bytes);
}

static void a_part_of_the_ranks_can_work_alone(void)
{
    MPI_Comm half;
    MPI_Comm_split(MPI_COMM_WORLD, own_rank % 2, -own_rank, &half);
    ferry_mpi_ranks *ranks;
    OK(ferry_mpi_ranks_create(half, queue, &ranks));
    MPI_Comm_free(&half);
    double one = 1, sum;
    OK(ferry_mpi_dot_f64(ranks, 1, &one, &one, &sum));
    int members = (rank_count + 1 - own_rank % 2) / 2;
    CHECK(sum == members);
    ferry_mpi_ranks_destroy(ranks);
}

void test_products(void)
{
    const ferry_device *device = ferry_queue_device(queue);
    bool compiles_slowly = is_brief && device->device_class == FERRY_CPU;
    for (uint64_t seed = 0; seed < (is_brief ? 4 : full_tests() ? 96 : 16); seed++)
        random_products_are_exact(world, seed,
                                  compiles_slowly ? FERRY_F64 : (ferry_type)(FERRY_F32 + seed % 4));
    rows_are_split_by_entries();
    only_neighbours_hear_of_a_product();
    if (!device->uses_host_memory)
        return;
    columns_pass_32_bits();
    a_part_of_the_ranks_can_work_alone();

    ferry_mpi_ranks *staged;
    setenv("FERRY_MPI_DIRECT", "0", true);
    OK(ferry_mpi_ranks_create(MPI_COMM_WORLD, queue, &staged));
    unsetenv("FERRY_MPI_DIRECT");
    for (uint64_t seed = 100; seed < 104; seed++)
        random_products_are_exact(staged, seed, FERRY_F64);
    OK(ferry_mpi_wait(staged));
    ferry_mpi_ranks_destroy(staged);
}
