#include "mpi/cpu_shares.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    int core;
    size_t cpu;
} placed_cpu;

static int by_core(const void *left, const void *right)
{
    const placed_cpu *a = left, *b = right;
    return a->core != b->core ? a->core - b->core : (int)a->cpu - (int)b->cpu;
}

/* A run of neighbouring cores, or of CPUs if there are fewer cores than parts. */
static cpu_set_t part_of(const cpu_set_t *pool, int part, int parts, const int *cores)
{
    placed_cpu cpus[CPU_SETSIZE];
    int count = 0, core_count = 0;
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, pool))
            cpus[count++] = (placed_cpu){cores[cpu], cpu};
    }
    qsort(cpus, (size_t)count, sizeof *cpus, by_core);
    for (int k = 0; k < count; k++)
        core_count += k == 0 || cpus[k].core != cpus[k - 1].core;
    bool by_cpus = core_count < parts;
    int units = by_cpus ? count : core_count, unit = -1;
    cpu_set_t own;
    CPU_ZERO(&own);
    for (int k = 0; k < count; k++) {
        unit += by_cpus || k == 0 || cpus[k].core != cpus[k - 1].core;
        if (unit * parts / units == part)
            CPU_SET(cpus[k].cpu, &own);
    }
    return own;
}

/* A launcher's default binding stands unless it leaves CPUs idle. */
static bool leaves_cpus_idle(const cpu_claim *claims, int count)
{
    cpu_set_t bound = claims[0].bound, allowed = claims[0].allowed;
    for (int rank = 1; rank < count; rank++) {
        CPU_OR(&bound, &bound, &claims[rank].bound);
        CPU_OR(&allowed, &allowed, &claims[rank].allowed);
    }
    return !CPU_EQUAL(&bound, &allowed);
}

cpu_share ferry_mpi_divide_cpus(const cpu_claim *claims, int count, int own,
                                const int cores[CPU_SETSIZE])
{
    bool widens = leaves_cpus_idle(claims, count), all_alike = true;
    cpu_set_t pool = widens ? claims[own].allowed : claims[own].bound;
    int before = 0, sharers = 1;
    for (int rank = 0; rank < count; rank++) {
        const cpu_set_t *other = widens ? &claims[rank].allowed : &claims[rank].bound;
        cpu_set_t common;
        CPU_AND(&common, &pool, other);
        if (rank == own || CPU_COUNT(&common) == 0)
            continue;
        sharers++;
        before += rank < own;
        all_alike = all_alike && CPU_EQUAL(&pool, other);
    }
    int each = CPU_COUNT(&pool) / sharers;
    if (each == 0 || !all_alike)
        return (cpu_share){pool, pool, each > 0 ? each : 1};
    cpu_set_t part = part_of(&pool, before, sharers, cores);
    return (cpu_share){pool, part, CPU_COUNT(&part)};
}
