/* The backend table, and the kernel descriptions that the runtime and built-in backends read. */
#ifndef FERRY_RUNTIME_BACKEND_H
#define FERRY_RUNTIME_BACKEND_H

#include <ferry/backend.h>
#include <ferry/kernel.h>

enum { FERRY_MAX_PARAMETERS = 2 * 32 };

/* The address just past an allocation counts as part of it, so no other memory may start there. A
 * built-in backend that leaves no gap takes this much more, and a plug-in is asked for it. */
enum { FERRY_SPARE_BYTES = 1 };

static inline ferry_index ferry_smaller(ferry_index a, ferry_index b)
{
    return a < b ? a : b;
}

static inline ferry_index ferry_divide_up(ferry_index dividend, ferry_index divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* Of one iteration of FERRY_FOR. */
typedef struct {
    int instructions;
    int arrays; /* that it uses */
    int widest_access, loaded_bytes, stored_bytes;
    bool loads_outputs;
    bool is_straight; /* it has no loop, call, barrier or atomic */
    bool has_loop;
} kernel_body;

/* A compiler may end an image with a line for each kernel that has one: this mark, the name of its
 * function, and its kernel_body. */
#define BODY_NOTE_MARK "\n// ferry-body "

#endif
