/* Facts about the element types. */
#ifndef FERRY_RUNTIME_TYPES_H
#define FERRY_RUNTIME_TYPES_H

#include <ferry/base.h>
#include <ferry/type.h>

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

static inline bool ferry_is_complex(ferry_type type)
{
    return type == FERRY_C32 || type == FERRY_C64;
}

#endif
