#include "output.h"

#include "harness/ranks/ranks.h"
#include "listing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELL_WIDTH = 15, WIDE_CELL_WIDTH = 30 };

/* `width` is that of the cells after the first. A full cell still ends in a space. */
static void print_row_of(int width, const char *const *cells)
{
    for (int k = 0; cells[k]; k++)
        printf("%-*s ", (k ? width : CELL_WIDTH) - 1, cells[k]);
    putchar('\n');
}

#define PRINT_NARROW_ROW(...) print_row_of(CELL_WIDTH, (const char *const[]){__VA_ARGS__, NULL})
#define PRINT_WIDE_ROW(...) print_row_of(WIDE_CELL_WIDTH, (const char *const[]){__VA_ARGS__, NULL})

static const char *backend_title(const char *backend)
{
    static const char *const titles[] = {"Serial", "OpenMP", "CUDA", "OpenCL", "HIP", "OpenACC"};
    for (size_t k = 0; k < sizeof titles / sizeof *titles; k++)
        if (!strcasecmp(backend, titles[k]))
            return titles[k];
    return backend;
}

/* The labels are Spatter's, misspelling included. */
static void print_gpu_lines(const ferry_device *device)
{
    int devices = 0;
    for (int index = 0; ferry_device_at(index); index++)
        devices += !strcmp(ferry_device_at(index)->backend, device->backend);
    printf("Number of Devices: %d\nDevice Name: ", devices);
    print_printable(device->model);
    putchar('\n');
    if (device->memory_clock_khz)
        printf("Memory Clock Rage (KHz): %d\nMemory Bus Width (bits): %d\n"
               "Peak Memory Bandwidth (GB/s): %g\n",
               device->memory_clock_khz, device->memory_bus_bits,
               2.0 * device->memory_clock_khz * device->memory_bus_bits / 8 / 1e6);
}

static void print_banner(const spatter_output *output, const ferry_device *device)
{
    printf("\nRunning Spatter version 2.1.0\nCompiler: %s ver. %s\nBackend: %s\n"
           "Aggregate Results? %s\n",
           compiler_name, compiler_version, backend_title(device->backend),
           output->aggregate ? "YES" : "NO");
    if (device->device_class == FERRY_GPU)
        print_gpu_lines(device);
    if (output->load_only)
        puts("Gathers: load only");
    putchar('\n');
}

ferry_status spatter_print_start(const spatter_output *output, const ferry_device *device,
                                 const spatter_plan *plans, int count)
{
    clear_progress();
    if (output->sizes)
        spatter_print_sizes(plans, count);
    if (output->banner)
        print_banner(output, device);
    if (output->listing)
        spatter_print_listing(plans, count, output->aggregate);
    if (output->header && output->has_row_for_each_rank)
        PRINT_NARROW_ROW("config", "bytes", "time(s)", "bw(MB/s)");
    else if (output->header)
        PRINT_WIDE_ROW("config", "average bytes per rank", "total bytes",
                       "average time per rank(s)", "average bw per rank(MB/s)", "total bw(MB/s)");
    return flush_output();
}

static short_text format_real(double value)
{
    return format_text("%g", value);
}

typedef enum { BYTES, SECONDS, BANDWIDTH, FIGURES } figure;

typedef struct {
    long double of[FIGURES]; /* which hold any count of bytes exactly */
} rank_figures;

/* A bandwidth is printed as the double that the statistics get, or a tie could round two ways. */
static short_text format_figure(const rank_figures *figures, figure which)
{
    return which == BYTES ? format_text("%.0Lf", figures->of[BYTES])
                          : format_real((double)figures->of[which]);
}

static short_text format_mean(const rank_figures *total, figure which)
{
    return format_real((double)(total->of[which] / rank_count()));
}

static void print_each_rank(const rank_figures *ranks)
{
    static const char *const titles[FIGURES] = {"Bytes per rank", "Minimum time per rank(s)",
                                                "Maximum bandwidth per rank(MB/s)"};
    putchar('\n');
    for (figure which = 0; which < FIGURES; which++) {
        puts(titles[which]);
        for (int rank = 0; rank < rank_count(); rank++)
            printf("%s ", format_figure(&ranks[rank], which).text);
        putchar('\n');
    }
}

/* Returns the total bandwidth. */
static double print_ranks(const spatter_output *output, const char *id, const rank_figures *ranks)
{
    int count = rank_count();
    rank_figures total = {0};
    for (const rank_figures *each = ranks; each < ranks + count; each++) {
        for (figure which = 0; which < FIGURES; which++)
            total.of[which] += each->of[which];
        if (output->has_row_for_each_rank)
            PRINT_NARROW_ROW(id, format_figure(each, BYTES).text, format_figure(each, SECONDS).text,
                             format_figure(each, BANDWIDTH).text);
    }
    if (!output->has_row_for_each_rank) {
        PRINT_WIDE_ROW(id, format_mean(&total, BYTES).text, format_figure(&total, BYTES).text,
                       format_mean(&total, SECONDS).text, format_mean(&total, BANDWIDTH).text,
                       format_figure(&total, BANDWIDTH).text);
        if (output->sizes)
            print_each_rank(ranks);
    }
    return (double)total.of[BANDWIDTH];
}

ferry_status spatter_print_row(const spatter_output *output, int id, int64_t own_bytes,
                               const measurement *result, double *bandwidth)
{
    short_text number = format_text("%d", id);
    long double bytes = (long double)own_bytes, seconds = result->own_in_best_run;
    rank_figures own = {{bytes, seconds, seconds > 0 ? bytes / seconds / 1e6 : 0}}, *ranks;
    clear_progress();
    if (!result->verified) {
        if (output->has_row_for_each_rank)
            PRINT_NARROW_ROW(number.text, format_figure(&own, BYTES).text, "FAILED", "FAILED");
        else
            PRINT_WIDE_ROW(number.text, "FAILED", "FAILED", "FAILED", "FAILED", "FAILED");
        return flush_output();
    }
    ferry_status status = gather_on_first_rank(&own, sizeof own, &ranks);
    if (status == FERRY_OK && ranks)
        *bandwidth = print_ranks(output, number.text, ranks);
    free(ranks);
    return status == FERRY_OK ? flush_output() : status;
}

ferry_status spatter_print_statistics(double *bandwidths, int count)
{
    sort_reals(bandwidths, (size_t)count);
    short_text quartiles[5];
    for (int64_t q = 0; q <= 4; q++)
        quartiles[q] = format_real(bandwidths[q < 4 ? q * count / 4 : count - 1]);
    putchar('\n');
    PRINT_NARROW_ROW("Min", "25%", "Med", "75%", "Max");
    PRINT_NARROW_ROW(quartiles[0].text, quartiles[1].text, quartiles[2].text, quartiles[3].text,
                     quartiles[4].text);

    double mean = 0, variance = 0; /* of the reciprocals */
    for (int k = 0; k < count; k++)
        mean += 1 / bandwidths[k] / count;
    for (int k = 0; k < count; k++)
        variance += pow(1 / bandwidths[k] - mean, 2) / count;
    short_text harmonic = format_real(1 / mean);
    short_text error = format_real(sqrt(variance / count) / (mean * mean));
    PRINT_NARROW_ROW("H.Mean", "H.StdErr");
    PRINT_NARROW_ROW(harmonic.text, error.text);
    return flush_output();
}
