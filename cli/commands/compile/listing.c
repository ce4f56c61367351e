#include "listing.h"

#include "results/json.h"
#include "terminal/table.h"

#include <stdio.h>

static const char larger_teams[] = "    in larger teams";

static void print_kernel(const table *form, const char *name, const ferry_kernel_resources *needs)
{
    PRINT_ROW(form, name, format_text("%d", needs->registers).text,
              format_text("%d", needs->scratch_bytes).text,
              format_text("%d", needs->spill_bytes).text,
              format_text("%d", needs->max_team_size).text);
}

static short_text indented(const compiled_kernel *kernel)
{
    return format_text("  %s", kernel->name);
}

ferry_status list_as_table(const gpu_compiler *gpu, const kernel_file_list *files)
{
    table form = {.columns = {{"kernel", text_width(larger_teams), ALIGN_LEFT},
                              {"registers", 0, ALIGN_RIGHT},
                              {"scratch", 0, ALIGN_RIGHT},
                              {"spills", 0, ALIGN_RIGHT},
                              {"largest team", 0, ALIGN_RIGHT}}};
    for (const kernel_file *file = files->items; file < files->items + files->count; file++)
        for (int k = 0; k < file->kernel_count; k++)
            fit_column(&form.columns[0], indented(&file->kernels[k]).text);
    int total = 0;
    for (const kernel_file *file = files->items; file < files->items + files->count; file++) {
        if (file->kernel_count == 0)
            continue;
        if (total == 0)
            print_titles(&form);
        PRINT_ROW(&form, file->name);
        for (int k = 0; k < file->kernel_count; k++) {
            const compiled_kernel *kernel = &file->kernels[k];
            print_kernel(&form, indented(kernel).text, &kernel->usual);
            if (kernel->is_register_limited)
                print_kernel(&form, larger_teams, &kernel->in_larger_teams);
        }
        total += file->kernel_count;
    }
    if (total > 0)
        printf("\n%d kernel%s for %s, by %s. Scratch is in bytes a team, and spills in bytes a "
               "lane.\n",
               total, total == 1 ? "" : "s", gpu->target, gpu->name);
    return flush_output();
}

static json_t *describe_needs(const ferry_kernel_resources *kernel)
{
    return json_pack("{s:i, s:i, s:i, s:i}", "registers", kernel->registers, "scratch_bytes",
                     kernel->scratch_bytes, "spill_bytes", kernel->spill_bytes, "max_team_size",
                     kernel->max_team_size);
}

static json_t *describe_kernel(const kernel_file *file, const compiled_kernel *kernel)
{
    json_t *entry = json_pack("{s:o, s:o}", "name", describe_text(kernel->name), "file",
                              describe_text(file->name));
    if (json_object_update_new(entry, describe_needs(&kernel->usual)) == 0 &&
        (!kernel->is_register_limited ||
         json_object_set_new(entry, "in_larger_teams", describe_needs(&kernel->in_larger_teams)) ==
             0))
        return entry;
    json_decref(entry);
    return NULL;
}

ferry_status list_as_json(const gpu_compiler *gpu, const kernel_file_list *files)
{
    json_t *kernels = json_array();
    int lost = 0;
    for (const kernel_file *file = files->items; file < files->items + files->count; file++)
        for (int k = 0; k < file->kernel_count; k++)
            lost |= json_array_append_new(kernels, describe_kernel(file, &file->kernels[k]));
    json_t *document =
        json_pack("{s:i, s:s, s:o, s:o}", "format", JSON_FORMAT, "target", gpu->target, "compiler",
                  describe_text(gpu->name), "kernels", kernels);
    if (!lost)
        return print_json(document);
    json_decref(document);
    return out_of_host_memory();
}
