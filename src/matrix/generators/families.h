/* The families of generated matrices, and what they share. */
#ifndef FERRY_MATRIX_GENERATORS_FAMILIES_H
#define FERRY_MATRIX_GENERATORS_FAMILIES_H

#include "matrix/matrix.h"

/* The rows, and the most entries to expect. */
typedef struct {
    double rows, entries;
} ferry_size_estimate;

/* How the points of a grid are numbered. */
typedef enum { FERRY_NATURAL_ORDER, FERRY_BANDED_ORDER, FERRY_RANDOM_ORDER } ferry_node_order;

typedef struct {
    int size;
    ferry_node_order order;
    ferry_index first_row;
    const ferry_matrix_read_options *options;
    double table_bytes; /* held beside the matrix while it is made */
} ferry_pattern_request;

typedef struct {
    const char *name;
    int least_size, greatest_size; /* the greatest keeps the rows within INT32_MAX */
    int stencil_points;            /* 0 unless it is a stencil */
    int columns_per_row;           /* 0 if it is square */
    bool has_orders;
    ferry_size_estimate (*estimate)(int size);
    double (*table_bytes)(int size); /* NULL if there are none to speak of */
    /* The estimated entries in the rows before `row`. NULL if all rows are much alike. */
    double (*entries_before)(int size, ferry_index row);
    /* Given the offsets' room and the dimensions, allocates the entries and sets all but the
     * values, for the rows from `first_row` on. */
    ferry_status (*make_pattern)(const ferry_pattern_request *request, ferry_matrix *matrix);
} ferry_matrix_family;

extern const ferry_matrix_family ferry_stencil27_family, ferry_stencil7_family, ferry_mesh_family,
    ferry_banded_family, ferry_random_family, ferry_rmat_family, ferry_tetrahedra_family,
    ferry_elasticity_family, ferry_triangles_family, ferry_saddle_family, ferry_coarse_family,
    ferry_lp_family, ferry_circuit_family, ferry_roads_family, ferry_web_family;

/* Random numbers are a function of a purpose and a place, so any thread can draw any of them. */
typedef enum {
    FERRY_DRAW_VALUE = 1,
    FERRY_DRAW_LINK,
    FERRY_DRAW_ROW,
    FERRY_DRAW_COLUMN,
    FERRY_DRAW_PRIORITY,
    FERRY_DRAW_ORDER,
    FERRY_DRAW_GROUP
} ferry_draw_purpose;

/* The next output of SplitMix64. */
static inline uint64_t ferry_draw(uint64_t *stream)
{
    uint64_t bits = *stream += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline uint64_t ferry_draw_stream(ferry_draw_purpose purpose, int64_t place)
{
    uint64_t seed = (uint64_t)purpose << 56 | (uint64_t)place;
    return ferry_draw(&seed);
}

static inline int32_t ferry_draw_below(uint64_t *stream, int32_t limit)
{
    return (int32_t)((ferry_draw(stream) >> 32) * (uint64_t)limit >> 32);
}

/* A real in [0, 1) for a pair of indices. With 52 bits, adding 0.5 is exact. */
static inline double ferry_draw_real(ferry_draw_purpose purpose, int64_t first, int64_t second)
{
    uint64_t stream = ferry_draw_stream(purpose, first) + (uint64_t)second * 0x9e3779b97f4a7c15U;
    return (double)(int64_t)(ferry_draw(&stream) >> 12) * 0x1p-52;
}

enum { FERRY_MOST_NEIGHBOURS = 64 };

/* A graph whose every edge becomes a dense square block of the matrix. */
typedef struct {
    int32_t block_size;
    /* Lists a node's neighbours, ascending and distinct, and returns their number. */
    int (*list_neighbours)(const void *context, int32_t node, int32_t *neighbours);
    const void *context;
} ferry_graph;

ferry_status ferry_graph_pattern(const ferry_graph *graph, ferry_index first_row,
                                 ferry_matrix *matrix);

/* The size of the arrays of a real or complex matrix. */
double ferry_generated_bytes(const ferry_matrix *sizes);

/* Returns a row's length, and lists its columns, ascending and distinct, unless `columns` is NULL.
 */
typedef int32_t ferry_row_lister(const void *context, int32_t row, int32_t *columns);

/* For rows of any length. Their sum may exceed the estimate, so it meets the memory limit too. */
ferry_status ferry_listed_pattern(ferry_row_lister *list_row, const void *context,
                                  const ferry_pattern_request *request, ferry_matrix *matrix);

/* Finishes a ferry_row_lister whose draws come in any order and may repeat. It may reorder them. */
int32_t ferry_list_draws(int32_t *draws, int count, int32_t *columns);

/* Sorts up to FERRY_MOST_NEIGHBOURS nodes into `sorted`, drops repeats, and returns the count. */
int ferry_sort_neighbours(const int32_t *nodes, int count, int32_t *sorted);

#endif
