#include "kernels.h"

#define ORDERED ordered_u64
FERRY_SELECTION_KERNELS_(ferry_select_u64, uint64_t, flags, IS_PICKED, WORD_PARAMETERS)
