/* All the strategies' typed kernels. Each file for a type includes them once. */
#include "sparse/scalar.h"
#include "sparse/strategies/csr_product.h"

#include "sparse/strategies/kernel_parts.h"

#include "sparse/strategies/adaptive_plus_kernels.h"
#include "sparse/strategies/block_row_kernels.h"
#include "sparse/strategies/carries_kernels.h"
#include "sparse/strategies/default_kernels.h"
#include "sparse/strategies/flat_kernels.h"
#include "sparse/strategies/line_enhance_kernels.h"
#include "sparse/strategies/line_kernels.h"
#include "sparse/strategies/thread_row_kernels.h"
#include "sparse/strategies/vector_row_kernels.h"
#include "sparse/strategies/wavefront_row_kernels.h"
