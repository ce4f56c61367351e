/* Sizes at which tuned variants have several tiles, bands, passes, stages and batches. */
#include "suite.h"

typedef struct {
    const char *name;
    ferry_index sizes[MAX_SIZES];
    bool is_light; /* enough for the slow devices */
} tiled_case;

/* Rows that are a multiple of four long take aligned loads. Register tiles are 64 or 128 rows high,
 * and in passes of two steps they start 60 or 124 apart. */
static const tiled_case cases[] = {
    {"correlation", {70, 33}, true},
    {"covariance", {301, 100}, false},
    {"doitgen", {40, 41, 170}, false},
    {"symm", {130, 211}, false},
    {"syr2k", {67, 5}, true},
    {"syrk", {1100, 5}, false},
    {"trmm", {75}, true},
    {"trmm", {301}, false},
    {"atax", {9, 8300}, true},
    {"atax", {37, 40001}, false},
    {"bicg", {19, 4200}, true},
    {"gemver", {301}, false},
    {"adi", {2, 70}, true},
    {"adi", {70, 37}, false},
    {"adi", {3, 300}, false},
    {"convolution-2d", {20, 300}, true},
    {"convolution-2d", {300, 3}, true},
    {"convolution-3d", {12, 11, 132}, true},
    {"convolution-3d", {4, 5, 131}, true},
    {"convolution-3d", {19, 40, 4}, false},
    {"fdtd-2d", {3, 130, 124}, true},
    {"fdtd-2d", {4, 1, 9}, true},
    {"fdtd-2d", {4, 124, 9}, true},
    {"fdtd-2d", {4, 125, 9}, true},
    {"fdtd-2d", {4, 252, 9}, true},
    {"fdtd-2d", {4, 253, 9}, true},
    {"fdtd-2d", {30, 19, 9}, true},
    {"fdtd-2d", {70, 251, 203}, false},
    {"fdtd-2d", {33, 208, 260}, false},
    {"fdtd-2d", {5, 300, 1}, false},
    {"fdtd-apml", {2, 300, 290}, false},
    {"jacobi-1d-imper", {19, 2100}, true},
    {"jacobi-1d-imper", {1001, 12001}, false},
    {"jacobi-2d-imper", {3, 128}, true},
    {"jacobi-2d-imper", {4, 129}, true},
    {"jacobi-2d-imper", {4, 124}, false},
    {"jacobi-2d-imper", {70, 231}, false},
    {"jacobi-2d-imper", {21, 260}, false},
    {"seidel-2d", {6, 35}, true},
    {"seidel-2d", {150, 61}, false},
    {"cholesky", {71}, true},
    {"cholesky", {331}, false},
    {"dynprog", {135, 12}, true},
    {"dynprog", {300, 43}, false},
    {"floyd-warshall", {67}, true},
    {"gramschmidt", {310, 291}, false},
    {"ludcmp", {64}, true},
    {"lu", {601}, false},
    {"reg_detect", {1100, 3, 5}, true},
};

TEST(tuned_variants_agree_across_tile_boundaries)
{
    bool is_slow = is_sampled() || is_check_device(ferry_queue_device(queue));
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        for (ferry_type type = FERRY_F32; type <= FERRY_F64; type++) {
            problem p = problem_of(benchmark_named(cases[k].name, type), k % 2, 0);
            if (!is_tested(p.benchmark, VARIANT_TUNED) || (is_slow && !cases[k].is_light))
                continue;
            for (int s = 0; s < MAX_SIZES; s++)
                p.sizes[s] = cases[k].sizes[s];
            assert_ok(make_inputs(&p));
            execution s = launched(&p, VARIANT_TUNED, false);
            assert_passes(&s, CHECK_REFERENCE);
            free_execution(&s);
            free_problem(&p);
        }
    }
}
