/* Runs tasks in processes of their own. hipRTC compiles one file at a time in a process, and a
 * compiler that crashes should cost one file and a message. */
#ifndef CLI_COMMANDS_COMPILE_WORKERS_H
#define CLI_COMMANDS_COMPILE_WORKERS_H

#include "terminal/status.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    ferry_status status;
    char message[MESSAGE_BYTES];
} worker_outcome;

int usable_processors(void);

/* Runs tasks 0 to count - 1, at most `jobs` at once, and gives an outcome for each. */
ferry_status run_workers(int count, int jobs, ferry_status (*task)(int index, void *context),
                         void *context, worker_outcome **outcomes);
void free_outcomes(worker_outcome *outcomes, int count);

#endif
