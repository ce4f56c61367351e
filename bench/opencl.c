/* opencl beside the backend that is native to the same hardware. The command measures both in one
 * run, so the cases, checks and timing are its own. */
#include "parts.h"
#include "program.h"

#include "terminal/table.h"

#include <jansson.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const ferry_device *opencl, *native;
} rivals;

/* `size` may be NULL. */
static ferry_status run_command(const char *command, const char *devices, const char *size,
                                json_t **document)
{
    file_path program = beside_bench("ferry");
    const char *words[] = {
        program.text,           command, "--device", devices, "--no-ceiling", "--json",
        size ? "--size" : NULL, size,    NULL};
    FILE *output = tmpfile();
    if (!output)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "cannot make a temporary file");

    int status = run_and_wait(words, output);
    rewind(output);
    *document = status == 0 ? json_loadf(output, 0, NULL) : NULL;
    fclose(output);
    return *document ? FERRY_OK
                     : ferry_fail(FERRY_ERROR_KERNEL, "'%s %s' failed", program.text, command);
}

static const char *text_of(json_t *result, const char *key)
{
    return json_string_value(json_object_get(result, key));
}

static bool agree_on(const char *key, json_t *a, json_t *b)
{
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

/* Work a second, since a case's size may follow the device. */
static double speed_of(json_t *result)
{
    double flops = json_number_value(json_object_get(result, "flops"));
    double bytes = json_number_value(json_object_get(result, "bytes"));
    return fmax(flops > 0 ? flops : bytes, 1) /
           json_number_value(json_object_get(json_object_get(result, "seconds"), "median"));
}

/* Takes the device's first result for that case out of the list. A variant may follow the device
 * too. */
static json_t *take_match(json_t *results, json_t *wanted, const ferry_device *device)
{
    for (size_t k = 0; k < json_array_size(results); k++) {
        json_t *each = json_array_get(results, k);
        if (strcmp(text_of(each, "device"), device->name) == 0 &&
            agree_on("workload", each, wanted) && agree_on("case", each, wanted)) {
            json_array_remove(results, k);
            return each;
        }
    }
    return NULL;
}

static ratios print_ratios(json_t *results, rivals pair)
{
    static const table form = {
        4, {{"", 9, ALIGN_LEFT}, {"", 36, ALIGN_LEFT}, {"", 6, ALIGN_RIGHT}, {.title = ""}}};
    ratios all = {0};
    json_t *unmatched = json_copy(results);
    for (size_t k = 0; k < json_array_size(results); k++) {
        json_t *theirs = json_array_get(results, k);
        if (strcmp(text_of(theirs, "device"), pair.native->name) != 0)
            continue;
        json_t *ours = take_match(unmatched, theirs, pair.opencl);
        const char *workload = text_of(theirs, "workload"), *name = text_of(theirs, "case");
        if (!ours) {
            PRINT_ROW(&form, workload, name, "-", "skipped: opencl has no such case");
            continue;
        }
        double ratio = speed_of(ours) / speed_of(theirs);
        PRINT_ROW(&form, workload, name, format_text("%.3f", ratio).text,
                  agree_on("bytes", ours, theirs) ? "" : "at another size");
        add_ratio(&all, ratio);
    }
    json_decref(unmatched);
    return all;
}

static bool ran_on(json_t *document, const ferry_device *device)
{
    json_t *devices = json_object_get(json_object_get(document, "machine"), "devices");
    for (size_t k = 0; k < json_array_size(devices); k++)
        if (strcmp(text_of(json_array_get(devices, k), "name"), device->name) == 0)
            return strcmp(text_of(json_array_get(devices, k), "model"), device->model) == 0;
    return false;
}

static ferry_status measure(rivals pair, const char *command, const char *size, ratios *found)
{
    char devices[128];
    snprintf(devices, sizeof devices, "%s,%s", pair.native->name, pair.opencl->name);
    printf("  %s: the speed of %s over that of %s\n", command, pair.opencl->name,
           pair.native->name);
    json_t *document = NULL;
    FERRY_TRY(run_command(command, devices, size, &document));
    bool is_same_device = ran_on(document, pair.opencl);
    if (is_same_device)
        *found = print_ratios(json_object_get(document, "results"), pair);
    json_decref(document);
    if (!is_same_device)
        return ferry_fail(FERRY_ERROR_NO_DEVICE, "the command's %s is another device",
                          pair.opencl->name);
    return found->count ? FERRY_OK : ferry_fail(FERRY_ERROR_KERNEL, "no case ran on both devices");
}

static void report(rivals pair, const char *name, double ratio, double target_on_gpus)
{
    if (pair.native->device_class == FERRY_GPU)
        report_ratio(name, ratio, target_on_gpus);
    else
        printf("    %s %.3f, with no target on a CPU\n", name, ratio);
}

static ferry_status race(rivals pair)
{
    printf("%s: %s, %s\n", pair.opencl->name, pair.opencl->model, pair.opencl->driver);
    const char *doubles = pair.native->device_class == FERRY_GPU ? "268435456" : "67108864";
    ratios found;
    FERRY_TRY(measure(pair, "stream", doubles, &found));
    report(pair, "lowest ratio", found.lowest, 0.95);
    FERRY_TRY(measure(pair, "survey", NULL, &found));
    report(pair, "geometric mean", geometric_mean(found), 0.7);
    return FERRY_OK;
}

/* A GPU must be the same model. A CPU goes by different names. */
static ferry_status find_rivals(const char *native, rivals *pair)
{
    FERRY_TRY(ferry_find_device(native, &pair->native));
    FERRY_TRY(ferry_probe_backend("opencl"));
    for (int k = 0; (pair->opencl = ferry_device_at(k)); k++) {
        if (strcmp(pair->opencl->backend, "opencl") == 0 &&
            pair->opencl->device_class == pair->native->device_class &&
            (pair->native->device_class == FERRY_CPU ||
             strcmp(pair->opencl->model, pair->native->model) == 0))
            return FERRY_OK;
    }
    return ferry_fail(FERRY_ERROR_NO_DEVICE, "no OpenCL driver offers %s", pair->native->model);
}

ferry_status bench_opencl(void)
{
    for (const char *const *native = (const char *[]){"cuda", "openmp", NULL}; *native; native++) {
        rivals pair;
        if (find_rivals(*native, &pair) == FERRY_OK)
            return race(pair);
        printf("skipped beside %s: %s\n", *native, ferry_error());
    }
    return FERRY_OK;
}
