#include "harness/ranks/ranks.h"
#include "harness/reporting.h"
#include "harness/workload.h"
#include "readers.h"

#include <string.h>

enum { CACHE_MULTIPLE = 4, SMALLEST_ARRAY = 64 << 20 };

typedef struct {
    hwloc_topology_t topology;
    const target *on; /* whose name the rows have; NULL if none are to run */
} numa_job;

static hwloc_obj_t node_after(const numa_job *job, hwloc_obj_t node)
{
    return hwloc_get_next_obj_by_type(job->topology, HWLOC_OBJ_NUMANODE, node);
}

/* A node of memory alone, such as HBM or CXL, has no cores or those of an earlier node. */
static bool has_own_cores(const numa_job *job, hwloc_obj_t node)
{
    for (hwloc_obj_t other = NULL; (other = node_after(job, other)) != node;)
        if (other && hwloc_bitmap_intersects(other->cpuset, node->cpuset))
            return false;
    return !hwloc_bitmap_iszero(node->cpuset);
}

/* Beyond the last caches of one node's cores, and well within the other's memory. */
static size_t array_bytes(const harness *h, hwloc_obj_t memory_of)
{
    const machine *host = &h->host;
    cache_level last = host->cache_levels ? host->caches[host->cache_levels - 1] : (cache_level){0};
    int instances = (last.instances + host->numa_nodes - 1) / host->numa_nodes;
    double bytes = fmax(SMALLEST_ARRAY, CACHE_MULTIPLE * instances * (double)last.bytes);
    double local = (double)memory_of->attr->numanode.local_memory;
    return (size_t)fmin(bytes, fmin((double)host->memory_bytes, local > 0 ? local : INFINITY) / 4);
}

static ferry_status run_pair(const numa_job *job, harness *h, hwloc_obj_t cores_of,
                             hwloc_obj_t memory_of)
{
    node_readers all = plan_readers(job->topology, cores_of, memory_of, array_bytes(h, memory_of));
    short_text name = format_text("%u-reads-%u", cores_of->os_index, memory_of->os_index);
    trial what = {.workload = "numa",
                  .name = name.text,
                  .variant = {"sweep"},
                  .note = format_text("%d %s of node %u, the memory of node %u", all.threads,
                                      all.threads == 1 ? "core" : "cores", cores_of->os_index,
                                      memory_of->os_index),
                  .bytes = all.threads * all.slice_length * all.passes * (int64_t)sizeof(uint64_t),
                  .steps = reader_steps,
                  .state = &all};
    ferry_status status = place_words(&all);
    if (status == FERRY_OK) {
        measurement result = measure_trial(h, job->on, &what);
        what.details = json_pack("{s:i, s:i, s:i}", "cores_node", (int)cores_of->os_index,
                                 "memory_node", (int)memory_of->os_index, "threads", all.threads);
        status = report_trial(h, job->on, &what, &result);
    } else if (status == FERRY_ERROR_UNSUPPORTED) {
        short_text reason = format_text("%s", ferry_error());
        print_warning("numa %s: skipped: %s", what.name, reason.text);
        status = record_skipped(h, job->on, &what, reason.text);
    }
    free_readers(&all);
    return status;
}

static bool is_host(const target *on)
{
    return on->device->device_class == FERRY_CPU && on->device->uses_host_memory;
}

static ferry_status prepare_pairs(numa_job *job, harness *h)
{
    for (const target *on = h->targets; on < h->targets + h->target_count; on++)
        if (is_host(on) && (!job->on || on->units >= job->on->units))
            job->on = on;
    if (!job->on)
        return FERRY_OK;
    FERRY_TRY(load_topology(&job->topology));
    for (hwloc_obj_t node = NULL; (node = node_after(job, node));)
        for (int k = 0; k < h->host.numa_nodes && has_own_cores(job, node); k++)
            expect_case(h, "10-reads-10", "sweep");
    return FERRY_OK;
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    (void)given;
    numa_job *job = state;
    if (has_other_ranks())
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "numa takes all of a node's cores, so run it alone");
    FERRY_TRY(prepare_pairs(job, h));
    return job->on
               ? FERRY_OK
               : ferry_fail(FERRY_ERROR_ARGUMENT, "numa needs a device on the host, as openmp is");
}

/* With one node, there is nothing that the other workloads have not measured. */
static ferry_status prepare_survey(void *job, harness *h, const char *const *files, int count)
{
    (void)files, (void)count;
    return h->host.numa_nodes > 1 && !has_other_ranks() ? prepare_pairs(job, h) : FERRY_OK;
}

static ferry_status run(void *state, harness *h)
{
    const numa_job *job = state;
    for (hwloc_obj_t cores_of = NULL; job->on && (cores_of = node_after(job, cores_of));)
        for (hwloc_obj_t memory_of = NULL;
             has_own_cores(job, cores_of) && (memory_of = node_after(job, memory_of));)
            FERRY_TRY(run_pair(job, h, cores_of, memory_of));
    return FERRY_OK;
}

static void release(void *state)
{
    const numa_job *job = state;
    if (job->topology)
        hwloc_topology_destroy(job->topology);
}

const workload numa_workload = {
    .syntax =
        {
            .name = "numa",
            .summary = "Measure bandwidth between each pair of NUMA nodes",
            .description =
                "All cores of one node read an array that is bound to the memory of another, or\n"
                "to their own. The threads are bound by this command, whatever OMP_* says.\n",
            .examples = "  ferry numa\n",
        },
    .gives_ceilings = true,
    .has_findings = true,
    .default_devices = "openmp",
    .job_bytes = sizeof(numa_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .run = run,
    .release = release,
};
