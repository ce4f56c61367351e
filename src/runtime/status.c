#include "runtime/status.h"

#include <stdio.h>
#include <string.h>

static _Thread_local char message[FERRY_MESSAGE_BYTES];

const char *ferry_error(void)
{
    return message;
}

ferry_status ferry_fail_with_list(ferry_status status, const char *format, va_list arguments)
{
    char fresh[FERRY_MESSAGE_BYTES];
    int length = vsnprintf(fresh, sizeof fresh, format, arguments);
    if (length >= FERRY_MESSAGE_BYTES)
        memcpy(fresh + FERRY_MESSAGE_BYTES - sizeof "...", "...", sizeof "...");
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
