/* Compiles many kernels at once. While a thread gathers a batch, the code that its launches lack is
 * listed, and not made. */
#ifndef FERRY_RUNTIME_JIT_BATCH_H
#define FERRY_RUNTIME_JIT_BATCH_H

#include "runtime/backend.h"

/* Calls `plan`, makes in parallel what it postponed, and repeats that until nothing is missing,
 * since a kernel's usual form decides which version a launch takes. After a failure, `plan` is
 * called once more and can postpone nothing, so it meets that failure as a launch would. The status
 * is that of its last call. */
ferry_status ferry_compile_in_batches(ferry_status (*plan)(void *context), void *context);

/* Lets `step` postpone code, if the thread is gathering a batch. The failure with which it then
 * gives up does not count. */
ferry_status ferry_allow_postponing(ferry_status (*step)(void *context), void *context);

/* False unless that is allowed. Otherwise `make` will get the item, on any thread. */
bool ferry_postpone(ferry_status (*make)(void *item), void *item);

#endif
