#include "output.h"

#include "listing.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { CELL_WIDTH = 15 };

/* A full cell still ends in a space. */
static void print_row_of(const char *const *cells)
{
    for (; *cells; cells++)
        printf("%-*s ", CELL_WIDTH - 1, *cells);
    putchar('\n');
}

#define PRINT_ROW(...) print_row_of((const char *const[]){__VA_ARGS__, NULL})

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
    print_cell(device->model, 0);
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
    if (output->header)
        PRINT_ROW("config", "bytes", "time(s)", "bw(MB/s)");
    return flush_output();
}

double spatter_megabytes_per_second(const trial *what, const measurement *result)
{
    return result->verified && result->min > 0 ? (double)what->bytes / result->min / 1e6 : 0;
}

static short_text format_real(double value)
{
    return format_text("%g", value);
}

ferry_status spatter_print_row(int id, const trial *what, const measurement *result)
{
    short_text number = format_text("%d", id), bytes = format_text("%" PRId64, what->bytes);
    short_text time = format_real(result->min);
    short_text speed = format_real(spatter_megabytes_per_second(what, result));
    clear_progress();
    PRINT_ROW(number.text, bytes.text, result->verified ? time.text : "FAILED",
              result->verified ? speed.text : "FAILED");
    return flush_output();
}

ferry_status spatter_print_statistics(double *bandwidths, int count)
{
    sort_reals(bandwidths, count);
    short_text quartiles[5];
    for (int64_t q = 0; q <= 4; q++)
        quartiles[q] = format_real(bandwidths[q < 4 ? q * count / 4 : count - 1]);
    putchar('\n');
    PRINT_ROW("Min", "25%", "Med", "75%", "Max");
    PRINT_ROW(quartiles[0].text, quartiles[1].text, quartiles[2].text, quartiles[3].text,
              quartiles[4].text);

    double mean = 0, variance = 0; /* of the reciprocals */
    for (int k = 0; k < count; k++)
        mean += 1 / bandwidths[k] / count;
    for (int k = 0; k < count; k++)
        variance += pow(1 / bandwidths[k] - mean, 2) / count;
    short_text harmonic = format_real(1 / mean);
    short_text error = format_real(sqrt(variance / count) / (mean * mean));
    PRINT_ROW("H.Mean", "H.StdErr");
    PRINT_ROW(harmonic.text, error.text);
    return flush_output();
}
