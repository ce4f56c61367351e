/* Facts about the element types. */
#ifndef FERRY_RUNTIME_TYPES_H
#define FERRY_RUNTIME_TYPES_H

#include <ferry/base.h>
#include <ferry/type.h>

static inline bool ferry_is_complex(ferry_type type)
{
    return type == FERRY_C32 || type == FERRY_C64;
}

#endif
