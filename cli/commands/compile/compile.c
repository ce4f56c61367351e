#include "compile.h"

#include "harness/machine.h"
#include "listing.h"
#include "terminal/help.h"
#include "terminal/terminal.h"
#include "workers.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const flag flags[] = {
    {"target", 0, "T", "The GPU's architecture, such as sm_90 or gfx90a"},
    {"cache", 0, "DIR", "The cache to fill (default: the one that programs use here)"},
    {"include", 'I', "DIR", "Look for a source file's headers here; may be repeated"},
    {"define", 'D', "NAME[=VALUE]", "Define a macro for source files; may be repeated"},
    {"jobs", 'j', "N", "Files to compile at once (default: one for each processor)"},
    {"json", 0, NULL, "Print one JSON document instead of a table"},
    {0},
};

const command_syntax compile_syntax = {
    .name = "compile",
    .operands = "[FILE...]",
    .summary = "Compile kernels for a GPU that need not be present",
    .description =
        "A FILE is a kernel file, or a program, library or object that was built from some.\n"
        "Without one, Ferry's own kernels are compiled. The table gives each kernel's registers\n"
        "and spilled bytes a lane, its bytes of scratch beside those of the launch, and its\n"
        "largest team. A machine that names DIR in FERRY_CACHE_DIR needs no compiler.\n",
    .examples = "  ferry compile kernels.c -I include -D NDEBUG --target gfx90a\n"
                "  ferry compile build/my_app --target sm_90 --cache /shared/kernels\n"
                "  ferry compile --target sm_90 --cache /shared/kernels\n",
    .flags = flags,
};

typedef struct {
    const char **options; /* -I and -D, for ferry-cc */
    int option_count;
    kernel_file_list files;
    gpu_compiler gpu;
} request;

static void note_option(const flag *found, const char *value, void *context)
{
    request *asked = context;
    if (found->letter == 'I' || found->letter == 'D') {
        asked->options[asked->option_count++] = found->letter == 'I' ? "-I" : "-D";
        asked->options[asked->option_count++] = value;
    }
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

/* Unlike a cache that a program starts, this one may be meant for other users. */
static ferry_status use_cache(const char *folder)
{
    char path[PATH_MAX];
    if (!folder)
        return is_set("FERRY_CACHE_DIR") || is_set("XDG_CACHE_HOME") || is_set("HOME")
                   ? FERRY_OK
                   : ferry_fail(FERRY_ERROR_ARGUMENT, "HOME is not set: name a folder in --cache");
    if (!*folder || snprintf(path, sizeof path, "%s/.", folder) >= PATH_MAX)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--cache needs a folder's name");
    int refusal = 0;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0755) != 0 && errno != EEXIST && !refusal)
            refusal = errno;
        *slash = '/';
    }
    if (access(path, X_OK) != 0)
        return ferry_fail(FERRY_ERROR_FILE, "--cache %s: %s", folder,
                          strerror(refusal ? refusal : errno));
    return setenv("FERRY_CACHE_DIR", folder, 1) == 0 ? FERRY_OK : out_of_host_memory();
}

static ferry_status choose_target(const char *name, gpu_compiler *gpu)
{
    if (!name)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "--target is needed, as in --target sm_90; see 'ferry compile --help'");
    /* Like an absent device, an absent compiler is no failure of the hardware. */
    gpu->target = name;
    if (ferry_find_compiler(name, &gpu->name) != FERRY_OK)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--target: %s", ferry_error());
    return FERRY_OK;
}

static ferry_status fill_cache(int index, void *context)
{
    const request *asked = context;
    return ferry_compile(asked->gpu.target, asked->files.items[index].source, NULL, NULL);
}

/* The workers have filled the cache, so compiling a file again only reads it. */
static void collect(request *asked, const worker_outcome *outcomes, int *exit_status)
{
    for (int k = 0; k < asked->files.count; k++) {
        kernel_file *file = &asked->files.items[k];
        ferry_status status = outcomes[k].status
                                  ? ferry_fail(outcomes[k].status, "%s", outcomes[k].message)
                                  : compile_kernel_file(asked->gpu.target, file);
        if (status != FERRY_OK) {
            print_error_message("%s: %s", file->name, ferry_error());
            *exit_status = status == FERRY_ERROR_COMPILE ? EXIT_USAGE : exit_status_of(status);
        } else if (file->kernel_count == 0) {
            print_warning("%s has no kernels", file->name);
        }
    }
}

static ferry_status run(const arguments *given, request *asked, int *exit_status)
{
    int64_t jobs = usable_processors();
    FERRY_TRY(flag_integer(given, "jobs", 1, 1024, &jobs));
    FERRY_TRY(choose_target(flag_text(given, "target"), &asked->gpu));
    for (int k = 0; k < given->operand_count; k++)
        FERRY_TRY(add_kernel_files(given->operands[k], asked->options, &asked->files));
    if (given->operand_count == 0)
        FERRY_TRY(add_own_kernel_files(&asked->files));
    FERRY_TRY(use_cache(flag_text(given, "cache")));

    worker_outcome *outcomes;
    FERRY_TRY(run_workers(asked->files.count, (int)jobs, fill_cache, asked, &outcomes));
    collect(asked, outcomes, exit_status);
    free_outcomes(outcomes, asked->files.count);
    return flag_text(given, "json") ? list_as_json(&asked->gpu, &asked->files)
                                    : list_as_table(&asked->gpu, &asked->files);
}

ferry_status compile_command(int argc, char **argv, int *exit_status)
{
    arguments given;
    request asked = {.options = calloc(2 * (size_t)argc + 1, sizeof(char *))};
    if (!asked.options)
        return out_of_host_memory();
    ferry_status status =
        parse_repeated_arguments(&compile_syntax, argc, argv, note_option, &asked, &given);
    if (status == FERRY_OK)
        status = flag_text(&given, "help") ? print_command_help(&given)
                                           : run(&given, &asked, exit_status);
    free_kernel_files(&asked.files);
    free(asked.options);
    return status;
}
