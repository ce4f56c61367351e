/* Runs the command as a user would, from a shell. */
#ifndef TESTS_LIMITS_SCRIPT_H
#define TESTS_LIMITS_SCRIPT_H

#include "support/cases.h"

#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The script runs in the temporary folder. Each process gets 2 s of CPU time and 400 MB, or more
 * beside the sanitizers, which need a vast address space. It must exit with `status`, and print
 * `words` but no escape sequence. */
static inline void assert_script(const char *script, int status, const char *words)
{
    char whole[2048];
    snprintf(whole, sizeof whole,
             "%s; export PATH=\"$1:$PATH\" OMP_NUM_THREADS=2 FERRY_DEVICE=serial; cd \"$2\"\n"
             "exec 2>&1; %s",
             IS_SANITIZED ? "ulimit -t 20; export ASAN_OPTIONS=$ASAN_OPTIONS:hard_rss_limit_mb=1500"
                          : "ulimit -t 2; ulimit -v 400000",
             script);
    program_result result = run_program(
        (const char *const[]){"sh", "-c", whole, "sh", PROGRAM_FOLDER, temporary_path("."), NULL},
        NULL);
    if (result.status != status || !strstr(result.out, words) || strpbrk(result.out, "\033\a\x9b"))
        fail_msg("%s\nwanted %d and '%s', got %d and: %.600s", script, status, words, result.status,
                 result.out);
    free_program_result(&result);
}

#endif
