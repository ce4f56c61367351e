/* Compiled and never linked: with ELEMENT as double it must pass, and as float it must not. */
#include <ferry/kernel.h>

FERRY_DECLARE_KERNEL(clear, (FERRY_OUT(double), x));

#ifndef ELEMENT
#define ELEMENT double
#endif

ferry_status launch(ferry_queue *queue, ELEMENT *x)
{
    return clear(queue, ferry_range(1), x);
}
