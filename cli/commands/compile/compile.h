/* `ferry compile`. */
#ifndef CLI_COMMANDS_COMPILE_COMPILE_H
#define CLI_COMMANDS_COMPILE_COMPILE_H

#include "terminal/options.h"

extern const command_syntax compile_syntax;

ferry_status compile_command(int argc, char **argv, int *exit_status);

#endif
