/* What the builds of loops.h have in common. Each makes a table, in the order of that file. */
#ifndef BENCH_EVERYDAY_H
#define BENCH_EVERYDAY_H

#include <ferry/ferry.h>

/* A SUM leaves its result in x[0]. */
typedef struct {
    int n, m;
    int *index;
    void *a, *b, *c, *x, *y;
} loop_arguments;

#define GPU_N(gpu_n, cpu_n, m) (gpu_n)
#define CPU_N(gpu_n, cpu_n, m) (cpu_n)
#define M(gpu_n, cpu_n, m) m

/* NAME_2, NAME_4 or NAME_6, by the number of bounds. */
#define BY_BOUNDS(name, bounds) FERRY_CAT_(name##_, FERRY_COUNT_ bounds)

#define PASS_ARGUMENTS(T, given)                                                          \
    (given)->n, (given)->m, (given)->index, (const T *)(given)->a, (const T *)(given)->b, \
        (const T *)(given)->c, (T *)(given)->x, (T *)(given)->y

FERRY_BEGIN_C_

/* As they are written, and with n and m marked as constants. */
typedef ferry_status ferry_loop(ferry_queue *queue, ferry_shape shape, const loop_arguments *given);
extern ferry_loop *const plain_loops[], *const marked_loops[];

/* Shape 0 is blocks of 256, 32 by 8, or 32 by 4 by 2. The others have n and m as constants. */
enum { CUDA_SHAPES = 9 };
typedef ferry_status cuda_loop(ferry_queue *queue, int shape, const loop_arguments *given);
extern cuda_loop *const cuda_loops[];

/* `special` has a dynamic schedule for an UNEVEN loop, and a constant m for a LISTED one. */
typedef struct {
    void (*plain)(const loop_arguments *given), (*special)(const loop_arguments *given);
} openmp_loop;
extern const openmp_loop openmp_loops_baseline[], openmp_loops_avx2[], openmp_loops_avx512[];

FERRY_END_C_

#endif
