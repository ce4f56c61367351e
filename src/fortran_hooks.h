/* What libferry exports for bindings/fortran alone. */
#ifndef FERRY_FORTRAN_HOOKS_H
#define FERRY_FORTRAN_HOOKS_H

#include <ferry/status.h>

/* ferry_fail with a finished message, since Fortran cannot call a variadic function. */
FERRY_API ferry_status ferry_fail_with_(ferry_status status, const char *message);

#endif
