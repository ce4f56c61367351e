/* ferry export */
#ifndef CLI_EXPORT_EXPORT_H
#define CLI_EXPORT_EXPORT_H

#include "options.h"

extern const command_syntax export_syntax;

ferry_status export_command(int argc, char **argv);

#endif
