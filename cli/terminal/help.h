/* What --help prints. */
#ifndef CLI_TERMINAL_HELP_H
#define CLI_TERMINAL_HELP_H

#include "options.h"

void print_overview_start(void);
void print_overview_line(const command_syntax *syntax);
ferry_status print_overview_end(void);

ferry_status print_version(void);
ferry_status print_command_help(const arguments *given);

#endif
