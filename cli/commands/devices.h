/* ferry devices */
#ifndef CLI_COMMANDS_DEVICES_H
#define CLI_COMMANDS_DEVICES_H

#include "terminal/options.h"

extern const command_syntax devices_syntax;

ferry_status devices_command(int argc, char **argv);

#endif
