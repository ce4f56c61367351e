#include "config.h"

#include "settings.h"

#include <inttypes.h>
#include <stdlib.h>

const spatter_kernel_form spatter_kernel_forms[SPATTER_KERNELS] = {
    {"gather", SPATTER_MAIN, SPATTER_NO_ROLE, SPATTER_NO_ROLE},
    {"scatter", SPATTER_NO_ROLE, SPATTER_MAIN, SPATTER_NO_ROLE},
    {"gs", SPATTER_GATHER_SIDE, SPATTER_SCATTER_SIDE, SPATTER_NO_ROLE},
    {"multigather", SPATTER_MAIN, SPATTER_NO_ROLE, SPATTER_GATHER_SIDE},
    {"multiscatter", SPATTER_NO_ROLE, SPATTER_MAIN, SPATTER_SCATTER_SIDE},
};

/* The most elements whose bytes can be counted. */
static const int64_t most_elements = INT64_MAX / (int64_t)sizeof(double);

void spatter_free_config(spatter_config *config)
{
    free(config->name);
    free(config->label);
    free(config->origin);
    for (spatter_role role = 0; role < SPATTER_ROLES; role++)
        spatter_free_pattern(&config->patterns[role]);
}

ferry_index spatter_length(const spatter_config *config)
{
    const spatter_kernel_form *form = spatter_form_of(config);
    spatter_role outer = form->read != SPATTER_NO_ROLE ? form->read : form->write;
    return config->patterns[form->inner != SPATTER_NO_ROLE ? form->inner : outer].length;
}

int64_t spatter_entry(const spatter_config *config, spatter_role side, ferry_index j)
{
    spatter_role inner = spatter_form_of(config)->inner;
    if (inner != SPATTER_NO_ROLE)
        j = config->patterns[inner].entries[j];
    return config->patterns[side].entries[j];
}

static int64_t sparse_sides(const spatter_config *config)
{
    return config->kernel == SPATTER_GS ? 2 : 1;
}

static ferry_status check_side(const spatter_config *config, spatter_role side)
{
    if (side == SPATTER_NO_ROLE)
        return FERRY_OK;
    int64_t largest = config->patterns[side].largest, delta = config->deltas[side];
    if (largest >= most_elements)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "\"%s\": the index %" PRId64 " overflows the buffer's size",
                          spatter_key_name(SPATTER_KEY_PATTERN + side), largest);
    /* Even a single iteration forms the address of the next. */
    if (delta > most_elements ||
        (delta && config->count - 1 > (most_elements - 1 - largest) / delta))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "\"%s\": %" PRId64 " with a \"count\" of %" PRId64
                          " overflows the buffer's size",
                          spatter_key_name(SPATTER_KEY_DELTA + side), delta, config->count);
    return FERRY_OK;
}

ferry_status spatter_check_sizes(const spatter_config *config)
{
    int64_t most_iterations = most_elements / spatter_length(config);
    if (config->count > most_iterations / sparse_sides(config))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "\"count\": %" PRId64 " overflows the number of bytes moved",
                          config->count);
    if (config->wrap > most_iterations)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "\"wrap\": %" PRId64 " overflows the dense buffer's size", config->wrap);
    FERRY_TRY(check_side(config, spatter_form_of(config)->read));
    return check_side(config, spatter_form_of(config)->write);
}

ferry_index spatter_sparse_length(const spatter_config *config, spatter_role side)
{
    return config->patterns[side].largest + config->deltas[side] * (config->count - 1) + 1;
}

int64_t spatter_bytes_moved(const spatter_config *config)
{
    return sparse_sides(config) * spatter_length(config) * config->count * (int64_t)sizeof(double);
}
