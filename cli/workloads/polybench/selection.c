#include "selection.h"

#include <math.h>
#include <string.h>

enum { TIME_STEPS = 10, SIDE_ON_CHECK = 24, SIDE_GRAIN = 32 };

/* A benchmark that arithmetic bounds gets the same work for each unit of a device. The others'
 * arrays together have a share of survey_bytes(): less for one that is blocked in time,
 * since memory hardly slows it and its check is long. */
static const struct {
    const char *name;
    int arrays, axes;
    double share;           /* 0 if arithmetic bounds it */
    survey_breadth breadth; /* the least that has it, in rising order */
} selection[] = {
    {"gemm", 3, 2, 0, SURVEY_BRIEF},
    {"atax", 1, 2, 1, SURVEY_BRIEF},
    {"lu", 1, 2, 0, SURVEY_USUAL},
    {"jacobi-2d-imper", 2, 2, 0.25, SURVEY_USUAL},
    {"convolution-3d", 2, 3, 1, SURVEY_USUAL},
    {"2mm", 5, 2, 0, SURVEY_LONG},
    {"syrk", 2, 2, 0, SURVEY_LONG},
    {"cholesky", 1, 2, 0, SURVEY_LONG},
    {"covariance", 2, 2, 0, SURVEY_LONG},
    {"mvt", 1, 2, 1, SURVEY_LONG},
    {"gesummv", 2, 2, 1, SURVEY_LONG},
    {"convolution-2d", 2, 2, 1, SURVEY_LONG},
};

const benchmark *selected_benchmark(int index, survey_breadth breadth)
{
    bool is_listed =
        index < (int)(sizeof selection / sizeof *selection) && selection[index].breadth <= breadth;
    return is_listed ? benchmark_named(selection[index].name, FERRY_F64) : NULL;
}

/* On a CPU the naive variant sets the limit. One behind a driver may also have too little scratch
 * for the product that suits it. */
static double side_for_one_unit(const ferry_device *device)
{
    return device->device_class == FERRY_GPU ? 800 : device->uses_host_memory ? 544 : 320;
}

static ferry_index side_for(int index, const harness *h, const target *on)
{
    if (is_check_device(on->device))
        return SIDE_ON_CHECK;
    double arrays = selection[index].arrays, axes = selection[index].axes;
    double elements =
        selection[index].share * (double)survey_bytes(&h->survey, on) / sizeof(double);
    double units = survey_effort(&h->survey) * on->units;
    double side = elements == 0 ? side_for_one_unit(on->device) * cbrt(units)
                                : pow(elements / arrays, 1 / axes);
    ferry_index grains = (ferry_index)ceil(side / SIDE_GRAIN);
    for (; grains > 1; grains--) {
        double array = pow((double)(grains * SIDE_GRAIN), axes) * sizeof(double);
        /* The device may keep originals, and the host has inputs, outputs and the reference's. */
        if (fits_easily(&h->host, on, (memory_need){2 * arrays * array, array, 3 * arrays * array}))
            break;
    }
    return grains * SIDE_GRAIN;
}

problem selected_problem(int index, const harness *h, const target *on)
{
    problem p = {.benchmark = benchmark_named(selection[index].name, FERRY_F64)};
    ferry_index side = side_for(index, h, on);
    for (int s = 0; p.benchmark->sizes[s].name; s++)
        p.sizes[s] = strcmp(p.benchmark->sizes[s].name, "TSTEPS") ? side : TIME_STEPS;
    return p;
}
