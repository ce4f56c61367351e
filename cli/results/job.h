/* What makes two results the same case. */
#ifndef CLI_RESULTS_JOB_H
#define CLI_RESULTS_JOB_H

#include "saved.h"
#include "terminal/terminal.h"

/* Sets `asked`, which is the variant that the user named or "" if Ferry chose, and `job`, a hash of
 * the sizes, types and whatever else defines the work. `shape` is that without the sizes. */
void saved_identify(saved_result *result);

/* Orders by workload and name. */
int saved_order_names(const saved_result *a, const saved_result *b);

/* Then by job and `asked`: 0 for the same case, on whichever devices. */
int saved_order_cases(const saved_result *a, const saved_result *b);

/* The same, but 0 also where only the sizes differ. */
int saved_order_shapes(const saved_result *a, const saved_result *b);

/* What a time is divided by before it is compared. It is 1 unless a run decides its own length. */
double saved_work(const saved_result *result);

/* The same for cases whose sizes may differ: the bytes or the flops. */
double saved_work_at_any_size(const saved_result *result);

/* Why one command would give the second case another size, as in "8 threads, not 16"; or "". */
short_text saved_resizing(const saved_document *a, const saved_result *in_a,
                          const saved_document *b, const saved_result *in_b);

/* Whether both are known, and further apart than a firmware's share of memory explains. */
bool saved_sizes_differ(double a, double b);

/* False for a case whose bytes say nothing of its speed. */
bool has_bandwidth(const char *workload, double bytes, double flops);

/* Bytes a second, or 0 if it has none. */
double saved_bandwidth(const saved_result *result);

/* False for what measures a limit itself, and for totals over ranks. */
bool saved_is_under_roofline(const saved_result *result);

/* Its own; or if it has none, its conventional bytes and flops against the device's limits. */
case_limits saved_limits(const saved_result *result, const saved_device *device);

/* Such as "spmv rmat (flat)". */
short_text name_result(const saved_result *result);

/* Tells a person which of a name's jobs this is. */
short_text saved_describe_job(const saved_result *result);

#endif
