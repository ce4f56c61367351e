#include "summary.h"

#include "results/job.h"
#include "results/saved.h"
#include "terminal/table.h"

#include <stdio.h>
#include <string.h>

/* The table has three lines besides its devices, and blank lines, the verdict and a prompt follow.
 */
enum { LINES_AROUND = 8, MOST_DEVICES_OF_ALL_BACKENDS = 7, MODEL_WIDTH = 21 };

static short_text format_figure(double figure, double unit)
{
    double number = figure / unit;
    return figure > 0 ? format_text("%.*f", number < 99.95, number) : format_text("-");
}

/* Of Ferry's own choice of kernel, as the geometric mean of a workload's cases or of one. */
static short_text format_share(const saved_document *run, const saved_device *on,
                               const char *workload, const char *name)
{
    double logarithms = 0;
    int count = 0;
    for (const saved_result *r = run->results; r < run->results + run->result_count; r++) {
        double share = share_of_roofline(&r->limits, r->seconds.median);
        if (r->on != on || share <= 0 || !saved_is_of(r, workload) ||
            (name && strcmp(r->name, name) != 0) || (*r->asked && strcmp(r->asked, "tuned") != 0))
            continue;
        logarithms += log(share);
        count++;
    }
    return count ? format_text("%.0f%%", 100 * exp(logarithms / count)) : format_text("-");
}

/* Where there are many, each piece of hardware shows only its fastest device. */
static bool is_shown(const saved_document *run, const saved_device *device)
{
    if (run->device_count <= MOST_DEVICES_OF_ALL_BACKENDS)
        return true;
    for (const saved_device *each = run->devices; each < run->devices + run->device_count; each++)
        if (each->hardware == device->hardware &&
            (each->ceiling.best > device->ceiling.best ||
             (each->ceiling.best == device->ceiling.best && each < device)))
            return false;
    return true;
}

static short_text name_hardware(const saved_device *device)
{
    short_text model = format_text("%s", device->hardware->model);
    make_printable(model.text, false);
    for (char *mark; (mark = strstr(model.text, "(R)")) || (mark = strstr(model.text, "(TM)"));)
        memmove(mark, strchr(mark, ')') + 1, strlen(strchr(mark, ')')));
    for (size_t length = strlen(model.text); text_width(model.text) > MODEL_WIDTH;)
        model.text[--length] = 0;
    return model;
}

/* Returns how many rows it printed. */
static int print_devices(const saved_document *run)
{
    table form = {.columns = {{.title = "device"},
                              {.title = "hardware"},
                              {"memory", 0, ALIGN_RIGHT},
                              {"latency", 0, ALIGN_RIGHT},
                              {"f64", 7, ALIGN_RIGHT},
                              {"launch", 0, ALIGN_RIGHT},
                              {"SpMV", 0, ALIGN_RIGHT},
                              {"gemm", 0, ALIGN_RIGHT}}};
    const saved_device *end = run->devices + run->device_count;
    for (const saved_device *each = run->devices; each < end; each++) {
        fit_column(&form.columns[0], each->name);
        fit_column(&form.columns[1], name_hardware(each).text);
    }
    print_titles(&form);
    PRINT_ROW(&form, "", "", "GB/s", "ns", "GFLOP/s", "us");
    int rows = 0;
    bool has_tensor_cores = false;
    for (const saved_device *d = run->devices; d < end; d++) {
        if (!is_shown(run, d))
            continue;
        bool is_tensor = d->peak.f64_without_tensor_cores > 0;
        short_text peak =
            format_text("%s%s", format_figure(d->peak.f64, 1e9).text, is_tensor ? "T" : "");
        PRINT_ROW(&form, d->name, name_hardware(d).text, format_figure(d->ceiling.best, 1e9).text,
                  format_figure(d->latency_seconds, 1e-9).text, peak.text,
                  format_figure(d->launch.round_trip, 1e-6).text,
                  format_share(run, d, "spmv", NULL).text,
                  format_share(run, d, "polybench", "gemm").text);
        has_tensor_cores |= is_tensor;
        rows++;
    }
    printf("SpMV and gemm are shares of the device's limits.%s\n",
           has_tensor_cores ? " T: on tensor cores." : "");
    return rows;
}

/* Every warning, and the other findings while there is room. Returns how many are left out. */
static size_t print_findings(const saved_document *run, int room)
{
    const saved_finding *end = run->findings + run->finding_count;
    int indent = 0;
    for (const saved_finding *each = run->findings; each < end; each++)
        indent = text_width(each->device) > indent ? text_width(each->device) : indent;
    indent += COLUMN_GAP;
    const saved_finding *next = run->findings;
    for (; next < end; next++) {
        room -= wrapped_lines(next->text, indent);
        if (room < 0 && !next->is_warning)
            break;
        fputs(next == run->findings ? "\n" : "", stdout);
        print_cell(next->device, indent);
        print_wrapped(next->text, indent);
    }
    return (size_t)(end - next);
}

static void print_verdict(const saved_document *run, bool had_errors, size_t findings_left_out)
{
    size_t counts[SAVED_SKIPPED + 1] = {0}, noisy = 0, warnings = 0;
    for (const saved_result *r = run->results; r < run->results + run->result_count; r++) {
        counts[r->check]++;
        noisy += r->is_noisy;
    }
    for (size_t k = 0; k < run->finding_count; k++)
        warnings += run->findings[k].is_warning;
    printf("\n%s%zu results verified, %zu of them noisy", run->is_interrupted ? "Incomplete: " : "",
           counts[SAVED_VERIFIED], noisy);
    if (counts[SAVED_FAILED])
        printf("; %zu FAILED", counts[SAVED_FAILED]);
    else if (had_errors)
        printf("; ERRORS above");
    if (counts[SAVED_SKIPPED])
        printf("; %zu skipped", counts[SAVED_SKIPPED]);
    printf("; %zu warning%s.\n", warnings, warnings == 1 ? "" : "s");
    printf("--verbose shows every row%s; --results FILE saves all.\n",
           findings_left_out ? format_text(" and %zu more findings", findings_left_out).text : "");
}

ferry_status print_summary(json_t *document, bool had_errors)
{
    saved_document run;
    ferry_status status = saved_adopt(document, &run);
    if (status == FERRY_OK) {
        int rows = print_devices(&run);
        print_verdict(&run, had_errors, print_findings(&run, screen_lines() - rows - LINES_AROUND));
        status = flush_output();
    }
    saved_free(&run);
    return status;
}
