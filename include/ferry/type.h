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

#endif
