/* The command `ferry matrix` and its three actions. */
#ifndef CLI_COMMANDS_MATRIX_ACTIONS_H
#define CLI_COMMANDS_MATRIX_ACTIONS_H

#include "terminal/options.h"

extern const command_syntax matrix_syntax, info_syntax, convert_syntax, generate_syntax;

/* One bad matrix of several is reported and sets the exit status, and the rest go on. */
ferry_status matrix_command(int argc, char **argv, int *exit_status);

/* Unless `status` is FERRY_OK, prints ferry_error() and sets the exit status. */
void note_bad_matrix(ferry_status status, int *exit_status);

#define FORMAT_FLAG                                                                \
    {                                                                              \
        "format", 'f', "FORMAT", "Read mtx, csr, bin or bin2, whatever the ending" \
    }

ferry_status run_info(const arguments *given, int *exit_status);
ferry_status run_convert(const arguments *given, int *exit_status);
ferry_status run_generate(const arguments *given, int *exit_status);

#endif
