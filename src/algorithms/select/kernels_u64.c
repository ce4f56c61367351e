#include "kernels.h"

#define ORDERED ordered_u64
FERRY_SELECTION_KERNELS_(ferry_select_u64, uint64_t, IS_PICKED, WORD_PARAMETERS(uint64_t))
