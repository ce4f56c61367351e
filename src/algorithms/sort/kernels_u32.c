#include "algorithms/indices.h"
#include "kernels.h"

#include <ferry/detail/staging.h>

#define K uint32_t
#define TYPED(name) name##_u32
#include "comparing_kernels.h"
#include "span_kernels.h"
#include "tile_kernels.h"
