/* Threads that compile. None outlives the call that started it. */
#ifndef FERRY_RUNTIME_JIT_WORKERS_H
#define FERRY_RUNTIME_JIT_WORKERS_H

#include <stdbool.h>

typedef bool parallel_job(int index, void *context);

/* Runs the job for each index below `count`, on as many threads as the caller has processors, and
 * says whether all succeeded. The calling thread takes part, and does all if no other can start. */
bool ferry_run_in_parallel(int count, parallel_job *job, void *context);

#endif
