/* `ferry compile --target cpu`: which loops vectorise in the pass that this machine runs. */
#ifndef CLI_COMMANDS_COMPILE_CPU_TARGET_H
#define CLI_COMMANDS_COMPILE_CPU_TARGET_H

#include "request.h"

ferry_status compile_for_cpu(const compile_request *asked, int *exit_status);

#endif
