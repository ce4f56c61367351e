#pragma once

#include "deeper/guarded.h"

/* #include "not_a_file.h" is only a comment here. */
FERRY_FUNCTION int from_once(void)
{
    return 10 * from_guarded();
}
