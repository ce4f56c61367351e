/* Text that holds no values, such as blanks and comments, takes time but no memory. So the limit on
 * memory would never stop an endless stream of it, or a small file that decompresses to one. */
#ifndef FERRY_MATRIX_TEXT_PADDING_H
#define FERRY_MATRIX_TEXT_PADDING_H

#include <ferry/status.h>

enum { FERRY_PADDING_MIB = 16, FERRY_BYTES_FOR_A_VALUE = 1024 };

/* Takes account of the next stretch of text. `*padding` starts at 0. */
static inline ferry_status ferry_limit_padding(int64_t *padding, size_t bytes, int64_t values)
{
    *padding += (int64_t)bytes - values * FERRY_BYTES_FOR_A_VALUE;
    if (*padding < 0)
        *padding = 0;
    if (*padding <= FERRY_PADDING_MIB << 20)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_FILE, "more than %d MiB of text hold few values or none",
                      FERRY_PADDING_MIB);
}

#endif
