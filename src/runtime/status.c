#include "runtime/status.h"

#include <stdio.h>
#include <string.h>

/* Room for the first screens of a compiler's log, and no allocation on the way to an error. */
enum { MESSAGE_BYTES = 8192 };

static _Thread_local char message[MESSAGE_BYTES];

const char *ferry_error(void)
{
    return message;
}

ferry_status ferry_fail_with_list(ferry_status status, const char *format, va_list arguments)
{
    char fresh[MESSAGE_BYTES];
    int length = vsnprintf(fresh, sizeof fresh, format, arguments);
    if (length >= MESSAGE_BYTES)
        memcpy(fresh + MESSAGE_BYTES - sizeof "...", "...", sizeof "...");
    snprintf(message, sizeof message, "%s", fresh);
    return status;
}

ferry_status ferry_fail(ferry_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ferry_fail_with_list(status, format, arguments);
    va_end(arguments);
    return status;
}
