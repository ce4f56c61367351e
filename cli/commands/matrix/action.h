/* The actions of `ferry matrix`, and what they share. */
#ifndef CLI_COMMANDS_MATRIX_ACTION_H
#define CLI_COMMANDS_MATRIX_ACTION_H

#include "terminal/options.h"
#include "terminal/status.h"
#include "terminal/terminal.h"

extern const command_syntax info_syntax, convert_syntax, generate_syntax;

ferry_status run_info(const arguments *given, int *exit_status);
ferry_status run_convert(const arguments *given, int *exit_status);
ferry_status run_generate(const arguments *given, int *exit_status);

#define FORMAT_HELP "Read mtx, rb, csr, bin or bin2, whatever the ending"

static inline void note_bad_matrix(ferry_status status, int *exit_status)
{
    if (status == FERRY_OK)
        return;
    print_error_message("%s", ferry_error());
    *exit_status = exit_status_of(status);
}

#endif
