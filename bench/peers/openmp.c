#include "openmp.h"

#include <omp.h>

#ifdef __x86_64__
#include <immintrin.h>

/* The program may run on another machine than the one that built it. */
#define WIDEST_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

typedef struct {
    int64_t begin, end;
} span;

/* The calling thread's part of n elements, cut at cache lines. */
static span my_span(int64_t n)
{
    int64_t threads = omp_get_num_threads(), me = omp_get_thread_num();
    return (span){n * me / threads & -8, me + 1 == threads ? n : n * (me + 1) / threads & -8};
}

WIDEST_VECTORS static void triad_span(span mine, double *restrict a, const double *restrict b,
                                      const double *restrict c, double s)
{
    for (int64_t i = mine.begin; i < mine.end; i++)
        a[i] = b[i] + s * c[i];
}

void openmp_triad(int64_t n, double *a, const double *b, const double *c, double s)
{
#pragma omp parallel
    triad_span(my_span(n), a, b, c, s);
}

WIDEST_VECTORS static void copy_span(span mine, uint64_t *to, const uint64_t *from)
{
    for (int64_t i = mine.begin; i < mine.end; i++)
        to[i] = from[i];
}

void openmp_copy(int64_t words, uint64_t *to, const uint64_t *from)
{
#pragma omp parallel
    copy_span(my_span(words), to, from);
}

#ifdef __x86_64__
// NOLINTBEGIN(portability-simd-intrinsics): these are the peer
#define STREAMING_TRIAD(name, features, width, mm)                                              \
    __attribute__((target(features))) static void name(span mine, double *a, const double *b,   \
                                                       const double *c, double s)               \
    {                                                                                           \
        for (int64_t i = mine.begin; i < mine.end; i += (width))                                \
            mm##_stream_pd(a + i, mm##_load_pd(b + i) + mm##_set1_pd(s) * mm##_load_pd(c + i)); \
        _mm_sfence();                                                                           \
    }

STREAMING_TRIAD(stream_512, "avx512f", 8, _mm512)
STREAMING_TRIAD(stream_256, "avx2,fma", 4, _mm256)
STREAMING_TRIAD(stream_128, "sse2", 2, _mm)
// NOLINTEND(portability-simd-intrinsics)

void openmp_streaming_triad(int64_t n, double *a, const double *b, const double *c, double s)
{
#pragma omp parallel
    (__builtin_cpu_supports("avx512f") ? stream_512
     : __builtin_cpu_supports("avx2")  ? stream_256
                                       : stream_128)(my_span(n), a, b, c, s);
}
#else
void openmp_streaming_triad(int64_t n, double *a, const double *b, const double *c, double s)
{
    openmp_triad(n, a, b, c, s);
}
#endif
