#include "pairwise.h"

#define LAW_FUNCTION __attribute__((always_inline)) static inline
#include "../pairwise_law.h"

/* A block of targets is a constant number of vectors, which the smaller ones keep in registers. */
// clang-format off
#define DEFINE_PEER(set, BLOCK)                                                                   \
    FOR_##set static void set##_block_##BLOCK(const pairwise_problem *problem, int first)         \
    {                                                                                             \
        _Alignas(64) float x[BLOCK], y[BLOCK], z[BLOCK], charge[BLOCK];                           \
        _Alignas(64) float fx[BLOCK] = {0}, fy[BLOCK] = {0}, fz[BLOCK] = {0};                     \
        for (int k = 0; k < (BLOCK); k++) {                                                       \
            const particle target = problem->targets[first + k];                                  \
            x[k] = target.x, y[k] = target.y, z[k] = target.z, charge[k] = target.charge;         \
        }                                                                                         \
        for (int s = 0; s < problem->source_count; s++) {                                         \
            const particle source = problem->sources[s];                                          \
            _Pragma("omp simd")                                                                   \
            for (int k = 0; k < (BLOCK); k++) {                                                   \
                const float dx = x[k] - source.x, dy = y[k] - source.y, dz = z[k] - source.z;     \
                const float scale = force_over_distance(dx, dy, dz, charge[k] * source.charge);   \
                fx[k] += scale * dx;                                                              \
                fy[k] += scale * dy;                                                              \
                fz[k] += scale * dz;                                                              \
            }                                                                                     \
        }                                                                                         \
        for (int k = 0; k < (BLOCK); k++) {                                                       \
            problem->forces[first + k] = fx[k];                                                   \
            problem->forces[problem->target_count + first + k] = fy[k];                           \
            problem->forces[2 * problem->target_count + first + k] = fz[k];                       \
        }                                                                                         \
    }                                                                                             \
    static ferry_status set##_##BLOCK(ferry_queue *queue, const pairwise_problem *problem)        \
    {                                                                                             \
        (void)queue;                                                                              \
        _Pragma("omp parallel for")                                                               \
        for (int first = 0; first < problem->target_count; first += (BLOCK))                      \
            set##_block_##BLOCK(problem, first);                                                  \
        return FERRY_OK;                                                                          \
    }

#define EACH_BLOCK(X, set) X(set, 16) X(set, 32) X(set, 64) X(set, 128) X(set, 256)
#define LIST_PEER(set, BLOCK) {"OpenMP, blocks of " #BLOCK, set##_##BLOCK},
#define DEFINE_PEERS(set)        \
    EACH_BLOCK(DEFINE_PEER, set) \
    static const pairwise_peer set##_peers[] = {EACH_BLOCK(LIST_PEER, set) {NULL, NULL}};
// clang-format on

#define FOR_baseline
DEFINE_PEERS(baseline)

/* The program may run on another machine than the one that built it. */
#ifdef __x86_64__
#define FOR_avx2 __attribute__((target("avx2,fma")))
#define FOR_avx512 __attribute__((target("avx512f,avx512dq,avx512bw,avx512vl,fma")))
DEFINE_PEERS(avx2)
DEFINE_PEERS(avx512)
#endif

const pairwise_peer *openmp_pairwise_peers(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl"))
        return avx512_peers;
    if (__builtin_cpu_supports("avx2"))
        return avx2_peers;
#endif
    return baseline_peers;
}
