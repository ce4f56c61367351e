/* Runs other programs. */
#ifndef CLI_HARNESS_OTHER_PROGRAMS_H
#define CLI_HARNESS_OTHER_PROGRAMS_H

#include <stdio.h>

/* Runs `words`, which end with NULL, and waits. Standard output goes to `output` unless that is
 * NULL. Gives the exit status, or -1 with errno set if the program could not start or was killed.
 */
int run_and_wait(const char *const *words, FILE *output);

#endif
