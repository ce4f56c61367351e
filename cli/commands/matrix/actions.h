/* The command `ferry matrix`, which picks one of three actions. */
#ifndef CLI_COMMANDS_MATRIX_ACTIONS_H
#define CLI_COMMANDS_MATRIX_ACTIONS_H

#include "terminal/options.h"

extern const command_syntax matrix_syntax;

/* One bad matrix of several is reported and sets the exit status, and the rest go on. */
ferry_status matrix_command(int argc, char **argv, int *exit_status);

#endif
