/* All the strategies' typed kernels. */
#include "sparse/scalar.h"
#include "sparse/strategies/csr_product.h"

#include "sparse/strategies/default_kernels.h"
