#include "listing.h"

#include "harness/machine.h"
#include "results/json.h"
#include "terminal/terminal.h"

#include <stdio.h>

static const char larger_teams[] = "  in larger teams";

static const char *compiler_of(const gpu_target *gpu)
{
    const char *version = "";
    gpu->compiler->version(&(ferry_target){gpu->architecture, gpu->options, NULL}, &version);
    return version;
}

static int name_width(const kernel_file_list *files)
{
    int width = text_width(larger_teams);
    for (const kernel_file *file = files->items; file < files->items + files->count; file++)
        for (int k = 0; k < file->kernel_count; k++)
            if (text_width(file->kernels[k].usual.name) > width)
                width = text_width(file->kernels[k].usual.name);
    return width;
}

static void print_row(const char *name, int width, const gpu_kernel *kernel)
{
    fputs("  ", stdout);
    print_cell(name, width);
    printf("  %9d  %7d  %6d  %12d\n", kernel->registers, kernel->scratch_bytes, kernel->spill_bytes,
           kernel->max_lanes);
}

ferry_status list_as_table(const gpu_target *gpu, const kernel_file_list *files)
{
    int width = name_width(files), total = 0;
    for (const kernel_file *file = files->items; file < files->items + files->count; file++) {
        if (file->kernel_count == 0)
            continue;
        if (total == 0)
            printf("%-*s  registers  scratch  spills  largest team\n", width + 2, "kernel");
        print_cell(file->name, 0);
        putchar('\n');
        for (int k = 0; k < file->kernel_count; k++) {
            const compiled_kernel *kernel = &file->kernels[k];
            print_row(kernel->usual.name, width, &kernel->usual);
            if (kernel->usual.is_crowded)
                print_row(larger_teams, width, &kernel->crowded);
        }
        total += file->kernel_count;
    }
    if (total > 0)
        printf("\n%d kernel%s for %s, by %s. Scratch is in bytes a team, and spills in bytes a "
               "lane.\n",
               total, total == 1 ? "" : "s", gpu->architecture, compiler_of(gpu));
    return flush_output();
}

static json_t *describe_needs(const gpu_kernel *kernel)
{
    return json_pack("{s:i, s:i, s:i, s:i}", "registers", kernel->registers, "scratch_bytes",
                     kernel->scratch_bytes, "spill_bytes", kernel->spill_bytes, "max_team_size",
                     kernel->max_lanes);
}

static json_t *describe_kernel(const kernel_file *file, const compiled_kernel *kernel)
{
    json_t *entry = json_pack("{s:o, s:o}", "name", describe_text(kernel->usual.name), "file",
                              describe_text(file->name));
    if (json_object_update_new(entry, describe_needs(&kernel->usual)) == 0 &&
        (!kernel->usual.is_crowded ||
         json_object_set_new(entry, "in_larger_teams", describe_needs(&kernel->crowded)) == 0))
        return entry;
    json_decref(entry);
    return NULL;
}

ferry_status list_as_json(const gpu_target *gpu, const kernel_file_list *files)
{
    json_t *kernels = json_array();
    int lost = 0;
    for (const kernel_file *file = files->items; file < files->items + files->count; file++)
        for (int k = 0; k < file->kernel_count; k++)
            lost |= json_array_append_new(kernels, describe_kernel(file, &file->kernels[k]));
    json_t *document =
        json_pack("{s:i, s:s, s:o, s:o}", "format", JSON_FORMAT, "target", gpu->architecture,
                  "compiler", describe_text(compiler_of(gpu)), "kernels", kernels);
    if (!lost)
        return print_json(document);
    json_decref(document);
    return out_of_host_memory();
}
