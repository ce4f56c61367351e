/* Findings about the processors: their threads and their NUMA nodes. */
#include "evidence.h"

#include <string.h>

/* All cores at once have a lower clock than one alone, but not half. */
static const double least_scaling = 0.5, least_of_other_nodes = 0.8;

/* NULL unless the rule is applied to the host, on one rank, and that device ran. */
static const saved_device *host_device(const evidence *from, const char *name)
{
    const saved_device *named = saved_device_named(from->run, name);
    return named && named->hardware == from->device && from->run->ranks <= 1 ? named : NULL;
}

void find_threads(evidence *from)
{
    const saved_document *run = from->run;
    const saved_device *all = host_device(from, "openmp");
    /* That workload places threads of its own. */
    bool is_numa_alone = run->result_count && saved_is_of(run->results, "numa") &&
                         saved_is_of(&run->results[run->result_count - 1], "numa");
    if (!all || is_numa_alone)
        return;
    if (all->compute_units < run->cores)
        say(from, WARNING, all,
            "FEWER THREADS THAN CORES: %.0f on %.0f, so a part of the machine is idle.",
            all->compute_units, run->cores);
    if (run->threads.processor_count > 0 && all->compute_units > run->threads.processor_count)
        say(from, WARNING, all, "CROWDED THREADS: %.0f share the processors %s.",
            all->compute_units, run->threads.processors);
    if (run->numa_nodes > 1 && !strcmp(run->threads.binding, "false"))
        say(from, REMARK, all,
            "Threads are free to move among %.0f NUMA nodes; OMP_PROC_BIND binds them.",
            run->numa_nodes);
}

/* 0 unless both are steady. More than the threads means that other work held back the one. */
static double gain(const evidence *from, const saved_device *all, const saved_device *one,
                   speed_of *speed)
{
    double alone = best_of_device(from, one, speed).speed;
    double ratio = alone > 0 ? best_of_device(from, all, speed).speed / alone : 0;
    return ratio <= 1.05 * all->compute_units ? ratio : 0;
}

void find_scaling(evidence *from)
{
    const saved_device *all = host_device(from, "openmp"), *one = host_device(from, "serial");
    if (!all || !one || all->compute_units < 2)
        return;
    double threads = all->compute_units, cores = fmin(threads, fmax(1, from->run->cores));
    double arithmetic = gain(from, all, one, doubles_rate);
    double memory = gain(from, all, one, memory_bandwidth);
    if (arithmetic > 0 && arithmetic <= least_scaling * cores)
        say(from, WARNING, all,
            "SHARED CORES: %.0f threads have only %.1f times the arithmetic of one.", threads,
            arithmetic);
    else if (arithmetic > 0)
        say(from, REMARK, all, "%.0f threads have %.1f times the arithmetic of one.", threads,
            arithmetic);
    if (memory > 0)
        say(from, REMARK, all, "%.0f threads have %.1f times the memory bandwidth of one.", threads,
            memory);
}

static bool is_steady_pair(const evidence *from, const saved_result *result)
{
    return saved_is_of(result, "numa") && result->on->hardware == from->device && is_steady(result);
}

static bool is_local(const saved_result *pair)
{
    return saved_detail(pair, "cores_node") == saved_detail(pair, "memory_node");
}

static bool agree_in(const saved_result *a, const saved_result *b, const char *key)
{
    return saved_detail(a, key) == saved_detail(b, key);
}

void find_numa(evidence *from)
{
    const saved_result *first = from->run->results, *end = first + from->run->result_count;
    const saved_device *on = NULL;
    double least = INFINITY, most = 0;
    for (const saved_result *local = first; local < end; local++) {
        if (!is_steady_pair(from, local) || !is_local(local))
            continue;
        on = local->on;
        double own = saved_rate(local, local->bytes), best_local = own;
        for (const saved_result *each = first; each < end; each++) {
            if (!is_steady_pair(from, each))
                continue;
            double rate = saved_rate(each, each->bytes);
            if (is_local(each) && agree_in(each, local, "threads"))
                best_local = fmax(best_local, rate);
            if (!is_local(each) && agree_in(each, local, "cores_node")) {
                least = fmin(least, rate / own);
                most = fmax(most, rate / own);
            }
        }
        if (own < least_of_other_nodes * best_local)
            say(from, WARNING, on,
                "A SLOW NUMA NODE: node %.0f reads its memory at %.0f%% of the best node's speed.",
                saved_detail(local, "memory_node"), 100 * own / best_local);
    }
    if (most > 0)
        say(from, REMARK, on, "Another NUMA node's memory reads at %.0f to %.0f%% of a node's own.",
            100 * least, 100 * most);
}
