#include "fortran_hooks.h"

ferry_status ferry_fail_with_(ferry_status status, const char *message)
{
    return ferry_fail(status, "%s", message);
}
