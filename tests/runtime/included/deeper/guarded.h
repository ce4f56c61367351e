#ifndef TESTS_GUARDED_H
#define TESTS_GUARDED_H

#include <ferry/kernel.h>

FERRY_FUNCTION int from_guarded(void)
{
    return (int)sizeof "?\?/\\\"é"; /* 8 bytes that embedding must not change */
}

#endif
