/* Vectors on CUDA and HIP. The backend supplies FERRY_LOAD_ONCE_ and FERRY_STORE_ONCE_, which spare
 * the caches, and may supply FERRY_VECTOR. */
#ifndef FERRY_LOWERING_GPU_VECTORS_H
#define FERRY_LOWERING_GPU_VECTORS_H

#include <ferry/lowering/gpu/atomics.h>

#define FERRY_EACH_ELEMENT_(statement) \
    FERRY_UNROLL                       \
    for (int e = 0; e < count; e++)    \
    statement
#define FERRY_VECTOR_OPERATOR_(op)                                                     \
    friend __device__ ferry_vector_ &operator op##=(ferry_vector_ &a, ferry_vector_ b) \
    {                                                                                  \
        FERRY_EACH_ELEMENT_(a[e] op## = b[e]);                                         \
        return a;                                                                      \
    }                                                                                  \
    friend __device__ ferry_vector_ &operator op##=(ferry_vector_ &a, T b)             \
    {                                                                                  \
        FERRY_EACH_ELEMENT_(a[e] op## = b);                                            \
        return a;                                                                      \
    }                                                                                  \
    friend __device__ ferry_vector_ operator op(ferry_vector_ a, ferry_vector_ b)      \
    {                                                                                  \
        return a op## = b;                                                             \
    }                                                                                  \
    friend __device__ ferry_vector_ operator op(ferry_vector_ a, T b)                  \
    {                                                                                  \
        return a op## = b;                                                             \
    }                                                                                  \
    friend __device__ ferry_vector_ operator op(T a, ferry_vector_ b)                  \
    {                                                                                  \
        FERRY_EACH_ELEMENT_(b[e] = a op b[e]);                                         \
        return b;                                                                      \
    }

template <typename T, int count> struct alignas(count * sizeof(T) < 16 ? 8 : 16) ferry_vector_ {
    T elements[count];
    __device__ T &operator[](ferry_index e)
    {
        return elements[e];
    }
    __device__ T operator[](ferry_index e) const
    {
        return elements[e];
    }
    friend __device__ ferry_vector_ operator-(ferry_vector_ a)
    {
        FERRY_EACH_ELEMENT_(a[e] = -a[e]);
        return a;
    }
    FERRY_VECTOR_OPERATOR_(+)
    FERRY_VECTOR_OPERATOR_(-)
    FERRY_VECTOR_OPERATOR_(*)
    FERRY_VECTOR_OPERATOR_(/)
};

/* A value as the pieces that one instruction moves. */
template <typename T, typename Piece> union ferry_pieces_ {
    enum { count = sizeof(T) / sizeof(Piece) };
    T whole;
    Piece pieces[count];
};

#define FERRY_TRANSFER_(name, piece_type, load, store)                                       \
    template <typename T, typename E> FERRY_INLINE_ T ferry_load_##name##_(const E *address) \
    {                                                                                        \
        typedef piece_type piece;                                                            \
        const piece *at = (const piece *)address;                                            \
        ferry_pieces_<T, piece> value;                                                       \
        const int count = value.count;                                                       \
        FERRY_EACH_ELEMENT_(value.pieces[e] = load);                                         \
        return value.whole;                                                                  \
    }                                                                                        \
    template <typename T, typename E>                                                        \
    FERRY_INLINE_ void ferry_store_##name##_(E *address, T whole)                            \
    {                                                                                        \
        typedef piece_type piece;                                                            \
        piece *at = (piece *)address;                                                        \
        ferry_pieces_<T, piece> value = {whole};                                             \
        const int count = value.count;                                                       \
        FERRY_EACH_ELEMENT_(store);                                                          \
    }

FERRY_TRANSFER_(unaligned, E, at[e], at[e] = value.pieces[e])
FERRY_TRANSFER_(streaming, FERRY_BITS_, FERRY_LOAD_ONCE_(at + e),
                FERRY_STORE_ONCE_(at + e, value.pieces[e]))

#ifndef FERRY_VECTOR
#define FERRY_VECTOR(type, count) ferry_vector_<type, (count)>
#endif
#define FERRY_LOAD_UNALIGNED(vector, address) ferry_load_unaligned_<vector>(address)
#define FERRY_STORE_UNALIGNED(vector, address, value) ferry_store_unaligned_<vector>(address, value)
#define FERRY_LOAD_STREAMING(vector, address) ferry_load_streaming_<vector>(address)
#define FERRY_STORE_STREAMING(vector, address, value) ferry_store_streaming_<vector>(address, value)

#endif
