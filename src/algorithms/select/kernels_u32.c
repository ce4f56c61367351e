#include "kernels.h"

#define ORDERED ordered_u32
FERRY_SELECTION_KERNELS_(ferry_select_u32, uint32_t, flags, IS_PICKED, WORD_PARAMETERS)
