/* A warp's block of a tile of doubles, multiplied on NVIDIA's tensor cores. They round as fused
 * multiply-adds do. Floats stay in registers, since the cores would cut them to TF32. */
#ifndef FERRY_LOWERING_GPU_TENSOR_CORES_H
#define FERRY_LOWERING_GPU_TENSOR_CORES_H

#define FERRY_TENSOR_MULTIPLY_(sums, lanes, ...) \
    ferry_on_tensor_cores_<(lanes > 1)>(sums, __VA_ARGS__)

/* Adds 16 by 4 of a times 4 by 8 of b. A lane holds two sums in each of two rows, 8 apart. */
FERRY_INLINE_ void ferry_tensor_step_(double *upper, double *lower, double upper_a, double lower_a,
                                      double b)
{
#if __CUDA_ARCH__ >= 900
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
        "{%0,%1,%2,%3};"
        : "+d"(upper[0]), "+d"(upper[1]), "+d"(lower[0]), "+d"(lower[1])
        : "d"(upper_a), "d"(lower_a), "d"(b));
#else
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+d"(upper[0]), "+d"(upper[1])
        : "d"(upper_a), "d"(b));
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+d"(lower[0]), "+d"(lower[1])
        : "d"(lower_a), "d"(b));
#endif
}

/* The same for two such steps, `a_step` and `b_step` apart. In one instruction they move the sums
 * half as often, which gains up to 8% on an H200. Four at once are no faster. */
FERRY_INLINE_ void ferry_tensor_steps_(double *upper, double *lower, const double *upper_a,
                                       const double *lower_a, int a_step, const double *b,
                                       int b_step)
{
#if __CUDA_ARCH__ >= 900
    asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
        "{%0,%1,%2,%3};"
        : "+d"(upper[0]), "+d"(upper[1]), "+d"(lower[0]), "+d"(lower[1])
        : "d"(upper_a[0]), "d"(lower_a[0]), "d"(upper_a[a_step]), "d"(lower_a[a_step]), "d"(b[0]),
          "d"(b[b_step]));
#else
    ferry_tensor_step_(upper, lower, upper_a[0], lower_a[0], b[0]);
    ferry_tensor_step_(upper, lower, upper_a[a_step], lower_a[a_step], b[b_step]);
#endif
}

template <bool has_warps, int rows, int columns>
FERRY_INLINE_ bool ferry_on_tensor_cores_(float (&)[rows][columns], int, const float *, int, int,
                                          const float *, int, int)
{
    return false;
}

template <bool has_warps, int rows, int columns>
FERRY_INLINE_ bool ferry_on_tensor_cores_(double (&sums)[rows][columns], int depth, const double *a,
                                          int a_down, int a_across, const double *b, int b_down,
                                          int b_across)
{
    if (!has_warps)
        return false;
    int down = threadIdx.x % 32 / 4, across = threadIdx.x % 4;
    a += down * a_down + across * a_across;
    b += across * b_down + down * b_across;
    FERRY_UNROLL
    for (int k = 0; k < depth; k += 8) {
        FERRY_UNROLL
        for (int r = 0; r + 1 < rows; r += 2) {
            const double *upper_a = a + 8 * r * a_down + k * a_across,
                         *lower_a = upper_a + 8 * a_down;
            FERRY_UNROLL
            for (int c = 0; c < columns; c += 2) {
                const double *of_b = b + k * b_down + 4 * c * b_across;
                if (k + 8 <= depth)
                    ferry_tensor_steps_(&sums[r][c], &sums[r + 1][c], upper_a, lower_a,
                                        4 * a_across, of_b, 4 * b_down);
                else
                    ferry_tensor_step_(&sums[r][c], &sums[r + 1][c], *upper_a, *lower_a, *of_b);
            }
        }
    }
    return true;
}

#endif
