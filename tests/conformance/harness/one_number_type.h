/* One step of each_number_type.h. */

/* A factor that carries small whole numbers into both halves of a type of 8 bytes. */
#define T_SPREAD (sizeof(T) == 8 ? (INT64_C(1) << 28) + 1 : 1)

#include TEMPLATE

#undef T
#undef TYPED
#undef T_IS_INTEGER
#undef T_LOWEST
#undef T_HIGHEST
#undef T_SPREAD
