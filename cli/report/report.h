/* ferry report */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "options.h"

extern const command_syntax report_syntax;

ferry_status report_command(int argc, char **argv);

#endif
