/* ferry report */
#ifndef CLI_COMMANDS_REPORT_REPORT_H
#define CLI_COMMANDS_REPORT_REPORT_H

#include "terminal/options.h"

extern const command_syntax report_syntax;

ferry_status report_command(int argc, char **argv);

#endif
