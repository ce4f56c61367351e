/* Zeroed host memory, or the end of the program. */
#ifndef ALLOCATE_H
#define ALLOCATE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline void *allocate(int64_t count, size_t element_bytes)
{
    void *memory = calloc((size_t)count, element_bytes);
    if (!memory) {
        fputs("lookup: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

#endif
