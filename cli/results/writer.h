/* Results as the JSON of docs/results.md. A call returns NULL if memory runs out. */
#ifndef CLI_RESULTS_WRITER_H
#define CLI_RESULTS_WRITER_H

#include "json.h"
#include "measured_device.h"
#include "measurement.h"

typedef struct {
    const char *version, *compiler;
    const char *tuning_file; /* may be NULL */
    json_t *circumstances;   /* further members */
    int cores, numa_nodes;
    size_t spare_memory_bytes;
    int ranks; /* 0 in plain `ferry` */
    const target *targets;
    int target_count;
} machine_record;

typedef struct {
    const char *workload, *name, *variant, *note;
    const target *on;
    const measurement *measured;
    int64_t bytes, flops;
    double bytes_per_second;
    bool is_unchecked;
    json_t *details; /* may be NULL */
} result_record;

json_t *describe_machine(const machine_record *host);
json_t *describe_result(const result_record *what);
json_t *describe_candidate(const ferry_candidate *candidate);

#endif
