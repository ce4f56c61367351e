/* Includes the file TEMPLATE once for each type that atomics and vectors take. It sees the type as
 * T, and TYPED(name) adds the type's suffix. For tests only: a kernel cannot include a macro. */
#include <math.h>
#include <stdint.h>

#define T int32_t
#define TYPED(name) name##_i32
#define T_IS_INTEGER 1
#define T_LOWEST INT32_MIN
#define T_HIGHEST INT32_MAX
#include "one_number_type.h"

#define T uint32_t
#define TYPED(name) name##_u32
#define T_IS_INTEGER 1
#define T_LOWEST 0
#define T_HIGHEST UINT32_MAX
#include "one_number_type.h"

#define T int64_t
#define TYPED(name) name##_i64
#define T_IS_INTEGER 1
#define T_LOWEST INT64_MIN
#define T_HIGHEST INT64_MAX
#include "one_number_type.h"

#define T uint64_t
#define TYPED(name) name##_u64
#define T_IS_INTEGER 1
#define T_LOWEST 0
#define T_HIGHEST UINT64_MAX
#include "one_number_type.h"

#define T float
#define TYPED(name) name##_f32
#define T_IS_INTEGER 0
#define T_LOWEST (-INFINITY)
#define T_HIGHEST INFINITY
#include "one_number_type.h"

#define T double
#define TYPED(name) name##_f64
#define T_IS_INTEGER 0
#define T_LOWEST (-INFINITY)
#define T_HIGHEST INFINITY
#include "one_number_type.h"
