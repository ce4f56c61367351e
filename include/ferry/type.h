/* Names for element types and for operations on matrices, where a call takes several. */
#ifndef FERRY_TYPE_H
#define FERRY_TYPE_H

typedef enum ferry_type {
    FERRY_I32,
    FERRY_U32,
    FERRY_I64,
    FERRY_U64,
    FERRY_F32,
    FERRY_F64,
    FERRY_C32, /* ferry_c32 or float _Complex */
    FERRY_C64  /* ferry_c64 or double _Complex */
} ferry_type;

typedef enum ferry_operation {
    FERRY_NO_TRANSPOSE,
    FERRY_TRANSPOSE,
    FERRY_CONJUGATE_TRANSPOSE
} ferry_operation;

#ifndef FERRY_DEVICE_COMPILER_
#include <stddef.h>

/* "i32" and so on; NULL beyond the last. */
static inline const char *ferry_type_name(ferry_type type)
{
    static const char *const names[] = {"i32", "u32", "i64", "u64", "f32", "f64", "c32", "c64"};
    return (unsigned)type <= FERRY_C64 ? names[type] : NULL;
}

static inline size_t ferry_type_bytes(ferry_type type)
{
    if (type == FERRY_C64)
        return 16;
    return type == FERRY_I32 || type == FERRY_U32 || type == FERRY_F32 ? 4 : 8;
}
#endif

#endif
