/* Whether a kernel could write to its own inputs. If not, it runs with them as restrict. */
#ifndef FERRY_RUNTIME_ALIASING_H
#define FERRY_RUNTIME_ALIASING_H

#include "runtime/allocations.h"

/* `locations` is by parameter, and set for all but plain values.
 *
 * The form for aliased inputs takes any launch. So this is also true of a launch that the quick
 * form's atomics would get wrong: see adds_need_device_memory. */
bool ferry_inputs_may_alias(const device_record *device, const ferry_kernel_ *kernel,
                            void *const *arguments, const location *locations);

#endif
