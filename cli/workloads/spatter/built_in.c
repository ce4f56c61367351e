#include "built_in.h"

#include "config.h"
#include "harness/machine.h"
#include "settings.h"

#include <string.h>

enum { LARGEST_STRIDE = 128 };

/* These return nonzero if memory runs out. */
static int add_config(json_t *suite, spatter_kernel kernel, const char *shape, const char *pattern)
{
    const spatter_kernel_form *form = &spatter_kernel_forms[kernel];
    short_text name = format_text("%s-%s", form->name, shape);
    json_t *config = json_pack("{s:s, s:s}", "name", name.text, "kernel", form->name);
    int lost = 0;
    for (spatter_role role = 0; role < SPATTER_ROLES; role++)
        if (role == form->read || role == form->write || role == form->inner)
            lost |= json_object_set_new(config, spatter_key_name(SPATTER_KEY_PATTERN + role),
                                        json_string(role == form->inner ? "UNIFORM:8:1" : pattern));
    return lost | json_array_append_new(suite, config);
}

static int add_uniform(json_t *suite, spatter_kernel kernel, int stride)
{
    short_text shape = format_text("stride-%d", stride);
    short_text pattern = format_text("UNIFORM:8:%d:NR", stride);
    return add_config(suite, kernel, shape.text, pattern.text);
}

static int add_stream(json_t *suite)
{
    int lost = 0;
    for (spatter_kernel kernel = 0; kernel < SPATTER_KERNELS; kernel++)
        lost |= add_uniform(suite, kernel, 1);
    return lost;
}

static int add_ustride(json_t *suite)
{
    int lost = 0;
    for (spatter_kernel kernel = SPATTER_GATHER; kernel <= SPATTER_SCATTER; kernel++)
        for (int stride = 1; stride <= LARGEST_STRIDE; stride *= 2)
            lost |= add_uniform(suite, kernel, stride);
    return lost;
}

static int add_survey(json_t *suite, survey_breadth breadth)
{
    static const struct {
        int factor, largest;
    } strides[] = {[SURVEY_BRIEF] = {8, 8}, [SURVEY_USUAL] = {2, 16}, [SURVEY_LONG] = {2, 64}};
    int lost = 0;
    for (spatter_kernel kernel = SPATTER_GATHER; kernel <= SPATTER_SCATTER; kernel++)
        for (int stride = 1; stride <= strides[breadth].largest; stride *= strides[breadth].factor)
            lost |= add_uniform(suite, kernel, stride);
    if (breadth != SURVEY_BRIEF)
        lost |= add_config(suite, SPATTER_GATHER, "stencil", "LAPLACIAN:3:1:256");
    return lost;
}

ferry_status spatter_make_built_in_suite(const char *name, survey_breadth breadth, json_t **suite)
{
    int (*add)(json_t *) = !strcmp(name, "stream")    ? add_stream
                           : !strcmp(name, "ustride") ? add_ustride
                                                      : NULL;
    *suite = NULL;
    if (!add && strcmp(name, "survey") != 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "--suite: '%.40s' is not stream, ustride or survey; a file needs -f",
                          name);
    *suite = json_array();
    if (!(add ? add(*suite) : add_survey(*suite, breadth)))
        return FERRY_OK;
    json_decref(*suite);
    return out_of_host_memory();
}
