#ifndef CONFORMANCE_ATOMICS_H
#define CONFORMANCE_ATOMICS_H

#include <ferry/complex.h>

typedef enum {
    DO_LOAD,
    DO_STORE,
    DO_EXCHANGE,
    DO_COMPARE_EXCHANGE,
    DO_ADD,
    DO_MIN,
    DO_MAX,
    DO_AND,
    DO_OR,
    DO_XOR,
    OPERATIONS
} operation;

/* What a successful DO_COMPARE_EXCHANGE stores. */
enum { REPLACEMENT = 77 };

/* Cells that all iterations fight over. Their final values do not depend on who won. */
enum {
    CELL_SUM,
    CELL_MIN,
    CELL_MAX,
    CELL_AND,
    CELL_OR,
    CELL_XOR,
    CELL_TICKETS,
    CELL_TOKEN,
    CELL_TOKENS_TAKEN,
    CELL_RETRIED,
    CELLS
};

/* `cells` and `olds` have a half for device memory and then one for scratch. `shared` has CELLS for
 * the launch and then CELLS for each team's scratch; `drawn` counts who got each ticket there. */
#define ATOMIC_PARAMETERS(T)                                                                  \
    (ferry_index, teams), (ferry_index, n), (FERRY_IN(T), operands), (FERRY_INOUT(T), cells), \
        (FERRY_OUT(T), olds), (FERRY_IN(T), terms), (FERRY_INOUT(T), shared),                 \
        (FERRY_INOUT(int32_t), drawn)

FERRY_DECLARE_KERNEL(use_atomics_i32, ATOMIC_PARAMETERS(int32_t));
FERRY_DECLARE_KERNEL(use_atomics_u32, ATOMIC_PARAMETERS(uint32_t));
FERRY_DECLARE_KERNEL(use_atomics_i64, ATOMIC_PARAMETERS(int64_t));
FERRY_DECLARE_KERNEL(use_atomics_u64, ATOMIC_PARAMETERS(uint64_t));
FERRY_DECLARE_KERNEL(use_atomics_f32, ATOMIC_PARAMETERS(float));
FERRY_DECLARE_KERNEL(use_atomics_f64, ATOMIC_PARAMETERS(double));
FERRY_DECLARE_KERNEL(count_into_bins, (FERRY_IN(int32_t), bins), (FERRY_INOUT(int64_t), counts),
                     (FERRY_INOUT(double), weights));

/* Each iteration adds its index, and its negative as an imaginary part, and tries the other atomics
 * on `long long`. `narrow` takes them through scratch. */
FERRY_DECLARE_KERNEL(use_other_types, (ferry_index, n), (FERRY_INOUT(long long), longs),
                     (FERRY_INOUT(unsigned long long), bits), (FERRY_INOUT(ferry_c64), wide),
                     (FERRY_OUT(ferry_c32), narrow));

#endif
