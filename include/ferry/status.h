/* How calls report failure. The library never prints and never exits. */
#ifndef FERRY_STATUS_H
#define FERRY_STATUS_H

#include <ferry/base.h>

FERRY_BEGIN_C_

typedef enum ferry_status {
    FERRY_OK = 0,
    FERRY_ERROR_ARGUMENT,    /* an argument is invalid; nothing was changed */
    FERRY_ERROR_FILE,        /* a file is missing, malformed or cannot be written */
    FERRY_ERROR_NO_DEVICE,   /* the device that was asked for is not there */
    FERRY_ERROR_MEMORY,      /* the host or the device lacks the memory */
    FERRY_ERROR_UNSUPPORTED, /* valid, but beyond this device or this build */
    FERRY_ERROR_COMPILE,     /* the device's compiler is missing or refused a kernel file */
    FERRY_ERROR_KERNEL,      /* a kernel reported a failure while it ran */
    FERRY_ERROR_DEVICE       /* the driver or the hardware failed */
} ferry_status;

/* The cause of this thread's latest failure. Valid until its next one. */
FERRY_API const char *ferry_error(void);

/* Sets this thread's message and returns `status`, for code that builds on Ferry and reports
 * failure the same way. The arguments may include ferry_error(). */
FERRY_API ferry_status ferry_fail(ferry_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Returns from the calling function if `call` fails. */
#define FERRY_TRY(call)                     \
    do {                                    \
        ferry_status ferry_tried_ = (call); \
        if (ferry_tried_ != FERRY_OK)       \
            return ferry_tried_;            \
    } while (0)

FERRY_END_C_

#endif
