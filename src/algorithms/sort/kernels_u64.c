#include "algorithms/indices.h"
#include "kernels.h"

#include <ferry/detail/staging.h>

#define K uint64_t
#define TYPED(name) name##_u64
#include "comparing_kernels.h"
#include "span_kernels.h"
#include "tile_kernels.h"
