/* ferry compare */
#ifndef CLI_COMMANDS_COMPARE_COMPARE_H
#define CLI_COMMANDS_COMPARE_COMPARE_H

#include "terminal/options.h"

extern const command_syntax compare_syntax;

ferry_status compare_command(int argc, char **argv, int *exit_status);

#endif
