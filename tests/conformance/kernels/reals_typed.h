/* Included once for each precision, with the kernel's name in JUDGE. */
#include "reals.h"

#include <ferry/real.h>

#define STORE_VERDICT(truth) verdicts[count++] = (truth) != 0;

FERRY_KERNEL(JUDGE, (ferry_real, one), (FERRY_OUT(int32_t), verdicts))
{
    FERRY_FOR(i) {
        int count = 0;
        EACH_REAL_TRUTH(STORE_VERDICT)
        verdicts[count] = sizeof(ferry_real);
    }
}
