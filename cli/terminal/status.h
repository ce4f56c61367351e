/* How a failure becomes the command's exit status. */
#ifndef CLI_TERMINAL_STATUS_H
#define CLI_TERMINAL_STATUS_H

#include <ferry/status.h>

#include <stdlib.h>

enum { EXIT_WRONG = 1, EXIT_USAGE = 2, EXIT_SIGNAL = 128 };

/* Room for the first screens of a compiler's log. */
enum { MESSAGE_BYTES = 8192 };

static inline int exit_status_of(ferry_status status)
{
    switch (status) {
    case FERRY_OK:
        return EXIT_SUCCESS;
    case FERRY_ERROR_COMPILE:
    case FERRY_ERROR_KERNEL:
    case FERRY_ERROR_DEVICE:
        return EXIT_WRONG;
    default:
        return EXIT_USAGE;
    }
}

static inline ferry_status out_of_host_memory(void)
{
    ferry_fail(FERRY_ERROR_MEMORY, "the host is out of memory");
    return FERRY_ERROR_MEMORY;
}

#endif
