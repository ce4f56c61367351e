/* The typed kernels of the formats for GPUs, for the files that name a type. */
#include "sparse/auto/slices/block_product.h"
#include "sparse/auto/slices/product.h"
#include "sparse/auto/sums.h"
#include "sparse/auto/tiles/block_product.h"
#include "sparse/auto/tiles/product.h"
