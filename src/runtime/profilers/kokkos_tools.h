/* Drives a library of the Kokkos Tools, through its kokkosp_ functions. */
#ifndef FERRY_RUNTIME_KOKKOS_TOOLS_H
#define FERRY_RUNTIME_KOKKOS_TOOLS_H

#include "runtime/allocations.h"

typedef enum { ACTIVITY_FOR, ACTIVITY_REDUCE, ACTIVITY_SCAN, ACTIVITY_COPY } activity_kind;

/* Like Kokkos, this loads the first of the paths, which semicolons separate. It may load the rest.
 */
ferry_status ferry_load_kokkos_tool(const char *paths);

/* If MPI has started, has the tool end ahead of it. The calls below see to that too. */
void ferry_tool_notice_mpi(void);

void ferry_tool_push_region(const char *name);
void ferry_tool_pop_region(void);
void ferry_tool_allocation(const allocation *which, bool is_new);

/* Until the end of the activity, other threads wait to begin theirs. */
void ferry_tool_begin_launch(activity_kind kind, const char *label, const device_record *device);
void ferry_tool_begin_copy(const location *to, const location *from, size_t bytes);
void ferry_tool_end_activity(void);

#endif
