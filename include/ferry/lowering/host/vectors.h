/* Vectors and streaming for the host's compiler. Built-ins stand in for <immintrin.h>, which would
 * triple the time to compile a kernel file. */
#ifndef FERRY_LOWERING_HOST_VECTORS_H
#define FERRY_LOWERING_HOST_VECTORS_H

#if defined(__AVX512F__)
#define FERRY_VECTOR_BYTES 64
#elif defined(__AVX2__)
#define FERRY_VECTOR_BYTES 32
#else
#define FERRY_VECTOR_BYTES 16
#endif

/* Never aligned beyond 16 bytes, so that scratch can hold one. */
#define FERRY_VECTOR(type, count)                            \
    type __attribute__((vector_size((count) * sizeof(type)), \
                        aligned((count) * sizeof(type) < 16 ? 8 : 16)))

/* Subtracting zero, unlike adding it, keeps the sign of -0. */
#define FERRY_SPLAT(vector, value) ((__typeof__((vector){0}[0]))(value) - (vector){0})

// clang-format off
#ifdef __cplusplus
#define FERRY_UNALIGNED_(vector, qualifier, address) \
    (*FERRY_VALUE_AFTER_((qualifier ferry_loose_ *)(qualifier void *)(address), \
        struct __attribute__((packed, may_alias)) ferry_loose_ { vector whole_; };)).whole_
#else
#define FERRY_UNALIGNED_(vector, qualifier, address) \
    ((qualifier struct __attribute__((packed, may_alias)) { vector whole_; } *)(qualifier void *)(address))->whole_
#endif
// clang-format on

#define FERRY_LOAD_UNALIGNED(vector, address) ((vector)FERRY_UNALIGNED_(vector, const, address))
#define FERRY_STORE_UNALIGNED(vector, address, value) \
    ((void)(FERRY_UNALIGNED_(vector, , address) = (value)))
#define FERRY_LOAD FERRY_LOAD_UNALIGNED
#define FERRY_STORE FERRY_STORE_UNALIGNED
#define FERRY_LOAD_SCRATCH FERRY_LOAD_UNALIGNED
#define FERRY_STORE_SCRATCH FERRY_STORE_UNALIGNED
#define FERRY_LOAD_STREAMING FERRY_LOAD_UNALIGNED
/* Into the second cache, which can wait for many more lines at once than the first. */
#define FERRY_PREFETCH(address) __builtin_prefetch(address, 0, 2)

#if defined(__clang__)
#define FERRY_STORE_STREAMING(vector, address, value)                                            \
    FERRY_STATEMENTS_(                                                                           \
        typedef vector ferry_aligned_ __attribute__((aligned(sizeof(vector)), may_alias));       \
        __builtin_nontemporal_store((vector)(value), (ferry_aligned_ *)__builtin_assume_aligned( \
                                                         address, sizeof(vector)));)
#elif defined(__x86_64__) && !defined(__cplusplus)
typedef long long ferry_bits128_ __attribute__((vector_size(16)));
typedef long long ferry_bits256_ __attribute__((vector_size(32)));
typedef long long ferry_bits512_ __attribute__((vector_size(64)));

#define FERRY_STREAM_PIECES_(piece, store)                     \
    FERRY_UNROLL                                               \
    for (size_t done = 0; done < bytes; done += sizeof(piece)) \
    store((piece *)(void *)(to + done), FERRY_UNALIGNED_(piece, const, from + done))

__attribute__((always_inline)) FERRY_INLINE_ void ferry_stream_(char *to, const char *from,
                                                                size_t bytes)
{
    if (bytes == 4) {
        FERRY_STREAM_PIECES_(int, __builtin_ia32_movnti);
    } else if (bytes == 8) {
        FERRY_STREAM_PIECES_(long long, __builtin_ia32_movnti64);
#ifdef __AVX512F__
    } else if (bytes >= 64) {
        FERRY_STREAM_PIECES_(ferry_bits512_, __builtin_ia32_movntdq512);
#endif
#ifdef __AVX2__
    } else if (bytes >= 32) {
        FERRY_STREAM_PIECES_(ferry_bits256_, __builtin_ia32_movntdq256);
#endif
    } else {
        FERRY_STREAM_PIECES_(ferry_bits128_, __builtin_ia32_movntdq);
    }
}

#define FERRY_STORE_STREAMING(vector, address, value)                  \
    FERRY_STATEMENTS_(vector ferry_streamed_ = (value); ferry_stream_( \
                          (char *)(address), (const char *)&ferry_streamed_, sizeof(vector));)
#else
#define FERRY_STORE_STREAMING FERRY_STORE_UNALIGNED
#endif

#endif
