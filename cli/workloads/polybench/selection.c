#include "selection.h"

#include <math.h>
#include <string.h>

enum { TIME_STEPS = 10, SIDE_ON_CHECK = 24, SIDE_FOR_ONE_UNIT = 800, SIDE_GRAIN = 32 };

/* A benchmark that arithmetic bounds gets the same work for each unit of a device. The others'
 * arrays together have a share of the size beyond the caches: less for one that is blocked in time,
 * since memory hardly slows it and its check is long. */
static const struct {
    const char *name;
    int arrays, axes;
    double share; /* 0 if arithmetic bounds it */
} selection[] = {
    {"gemm", 3, 2, 0},           {"lu", 1, 2, 0},
    {"atax", 1, 2, 1},           {"jacobi-2d-imper", 2, 2, 0.25},
    {"convolution-3d", 2, 3, 1},
};

const benchmark *selected_benchmark(int index)
{
    bool is_listed = index < (int)(sizeof selection / sizeof *selection);
    return is_listed ? benchmark_named(selection[index].name, FERRY_F64) : NULL;
}

static ferry_index side_for(int index, const machine *host, const target *on)
{
    if (is_check_device(on->device))
        return SIDE_ON_CHECK;
    double arrays = selection[index].arrays, axes = selection[index].axes;
    /* A CPU behind a driver may have too little scratch for the product that suits it. */
    bool is_slow = on->device->device_class == FERRY_CPU && !on->device->uses_host_memory;
    double elements = selection[index].share * (double)on->beyond_cache_bytes / sizeof(double);
    double side = elements == 0
                      ? SIDE_FOR_ONE_UNIT / (is_slow ? 2.0 : 1.0) * cbrt(on->device->compute_units)
                      : pow(elements / arrays, 1 / axes);
    ferry_index grains = (ferry_index)ceil(side / SIDE_GRAIN);
    for (; grains > 1; grains--) {
        double array = pow((double)(grains * SIDE_GRAIN), axes) * sizeof(double);
        /* The device may keep originals, and the host has inputs, outputs and the reference's. */
        if (fits_easily(host, on, (memory_need){2 * arrays * array, array, 3 * arrays * array}))
            break;
    }
    return grains * SIDE_GRAIN;
}

problem selected_problem(int index, const machine *host, const target *on)
{
    problem p = {.benchmark = benchmark_named(selection[index].name, FERRY_F64)};
    ferry_index side = side_for(index, host, on);
    for (int s = 0; p.benchmark->sizes[s].name; s++)
        p.sizes[s] = strcmp(p.benchmark->sizes[s].name, "TSTEPS") ? side : TIME_STEPS;
    return p;
}
