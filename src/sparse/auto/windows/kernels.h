/* The typed kernels of windows, for the files that name a type. */
#include "sparse/auto/windows/block_product.h"
#include "sparse/auto/windows/product.h"
