/* `ferry compile --target opencl`: only a device's own driver can compile for it. */
#ifndef CLI_COMMANDS_COMPILE_OPENCL_TARGET_H
#define CLI_COMMANDS_COMPILE_OPENCL_TARGET_H

#include "request.h"

/* "opencl" is every OpenCL device, and "opencl:1" one of them. */
bool is_opencl_target(const char *target);

/* Fails, saying why, if there is no such device. */
ferry_status find_opencl_target(const char *target);

ferry_status compile_for_opencl(const compile_request *asked, int *exit_status);

#endif
