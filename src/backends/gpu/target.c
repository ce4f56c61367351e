#include "backends/gpu/target.h"

#include <stdio.h>
#include <string.h>

void ferry_name_gpu_kernel(gpu_kernel *kernel, const char *symbol, size_t length)
{
    static const char ending[] = ENTRY_ENDING;
    size_t stem = length - strlen(ending);
    if (length > strlen(ending) && memcmp(symbol + stem, ending, strlen(ending)) == 0)
        length = stem;
    snprintf(kernel->name, sizeof kernel->name, "%.*s", (int)length, symbol);
}
