#ifndef FERRY_RUNTIME_STATUS_H
#define FERRY_RUNTIME_STATUS_H

#include <ferry/status.h>

#include <stdarg.h>

/* Room for the first screens of a compiler's log, and no allocation on the way to an error. */
enum { FERRY_MESSAGE_BYTES = 8192 };

/* As ferry_fail. */
ferry_status ferry_fail_with_list(ferry_status status, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

#endif
