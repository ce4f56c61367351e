/* Names for the element types, where a call takes arrays of several. */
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

#endif
