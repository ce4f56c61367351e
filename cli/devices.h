/* ferry devices */
#ifndef CLI_DEVICES_H
#define CLI_DEVICES_H

#include "options.h"

extern const command_syntax devices_syntax;

ferry_status devices_command(int argc, char **argv);

#endif
