/* What `ferry compile` was asked for, whatever the target. */
#ifndef CLI_COMMANDS_COMPILE_REQUEST_H
#define CLI_COMMANDS_COMPILE_REQUEST_H

#include "kernel_files.h"

typedef struct {
    const char *target;
    const char **options; /* for ferry-cc: the words of --cc, then -I and -D; then NULL */
    int option_count;
    int compiler_word_count; /* those of --cc */
    const char *const *paths;
    int path_count;
    kernel_file_list files; /* empty for the CPU, which needs the sources themselves */
    int jobs;
    bool wants_json;
} compile_request;

/* Prints the thread's latest error as this file's, or else the slip in its source that caused it.
 */
void report_failed_file(const compile_request *asked, const kernel_file *file, ferry_status status,
                        int *exit_status);

#endif
