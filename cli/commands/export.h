/* ferry export */
#ifndef CLI_COMMANDS_EXPORT_H
#define CLI_COMMANDS_EXPORT_H

#include "terminal/options.h"

extern const command_syntax export_syntax;

ferry_status export_command(int argc, char **argv);

#endif
