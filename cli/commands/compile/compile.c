#include "compile.h"

#include "cpu_target.h"
#include "harness/machine.h"
#include "harness/other_programs.h"
#include "listing.h"
#include "opencl_target.h"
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
    {"target", 0, "T", "cpu, opencl, or a GPU's architecture such as sm_90 or gfx90a"},
    {"cc", 0, "COMMAND", "The C compiler and options of a source file's build (default: cc)"},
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
    .summary = "Compile kernels for a GPU, or see which loops vectorise on the CPU",
    .description =
        "A FILE is a kernel file, or a program, library or object that was built from some.\n"
        "Without one, Ferry's own kernels are compiled. A GPU need not be present. Its table\n"
        "gives each kernel's registers and spilled bytes a lane, its bytes of scratch beside\n"
        "those of the launch, and its largest team. A machine that names DIR in FERRY_CACHE_DIR\n"
        "needs no compiler.\n"
        "\n"
        "The target opencl compiles on each OpenCL device here. The target cpu takes source\n"
        "files, and says which loops vectorise for this processor, at -O2 unless --cc differs.\n",
    .examples = "  ferry compile kernels.c -I include -D NDEBUG --target gfx90a\n"
                "  ferry compile build/my_app --target sm_90 --cache /shared/kernels\n"
                "  ferry compile --target sm_90 --cache /shared/kernels\n"
                "  ferry compile kernels.c --target cpu --cc 'clang -O3 -ffast-math'\n",
    .flags = flags,
};

static void note_option(const flag *found, const char *value, void *context)
{
    compile_request *asked = context;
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

/* ferry-cc does without a compiler that fails, which must not happen to one that was asked for. */
static ferry_status try_compiler(const compile_request *asked)
{
    const char *const question[] = {"-E", "-xc", "/dev/null", "-o", "/dev/null", NULL};
    size_t bytes = (size_t)asked->compiler_word_count * sizeof *asked->options;
    const char **words = malloc(bytes + sizeof question);
    if (!words)
        return out_of_host_memory();
    memcpy(mempcpy(words, asked->options, bytes), question, sizeof question);
    int ending = run_and_wait(words, NULL), error = errno;
    free(words);
    return ending == 0 ? FERRY_OK
                       : ferry_fail(FERRY_ERROR_ARGUMENT, "--cc: %s: %s", asked->options[0],
                                    ending < 0 ? strerror(error) : "it fails with these options");
}

/* Puts the words of `line`, which it cuts up, ahead of the other options. */
static ferry_status use_compiler(char *line, compile_request *asked)
{
    const char **words = calloc(strlen(line) + (size_t)asked->option_count + 1, sizeof *words);
    if (!words)
        return out_of_host_memory();
    for (const char *word; (word = strsep(&line, " \t\n"));)
        if (*word)
            words[asked->compiler_word_count++] = word;
    memcpy(words + asked->compiler_word_count, asked->options,
           (size_t)asked->option_count * sizeof *words);
    free(asked->options);
    asked->options = words;
    asked->option_count += asked->compiler_word_count;
    if (asked->compiler_word_count == 0 || *words[0] == '-')
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "--cc starts with a compiler, as in --cc 'gcc -O3 -ffast-math'");
    return try_compiler(asked);
}

static ferry_status find_gpu_compiler(const char *target, gpu_compiler *gpu)
{
    /* Like an absent device, an absent compiler is no failure of the hardware. */
    gpu->target = target;
    if (ferry_find_compiler(target, &gpu->name) == FERRY_OK)
        return FERRY_OK;
    bool is_gpu = strncmp(target, "sm_", 3) == 0 || strncmp(target, "gfx", 3) == 0;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--target: %s%s", ferry_error(),
                      is_gpu ? "" : ". The other targets are cpu and opencl");
}

static ferry_status fill_cache(int index, void *context)
{
    const compile_request *asked = context;
    return ferry_compile(asked->target, asked->files.items[index].source, NULL, NULL);
}

/* The workers have filled the cache, so compiling a file again only reads it. */
static void collect(compile_request *asked, const worker_outcome *outcomes, int *exit_status)
{
    for (int k = 0; k < asked->files.count; k++) {
        kernel_file *file = &asked->files.items[k];
        ferry_status status = outcomes[k].status
                                  ? ferry_fail(outcomes[k].status, "%s", outcomes[k].message)
                                  : compile_kernel_file(asked->target, file);
        if (status != FERRY_OK)
            report_failed_file(asked, file, status, exit_status);
        else if (file->kernel_count == 0)
            print_warning("%s has no kernels", file->name);
    }
}

static ferry_status compile_for_gpu(compile_request *asked, const gpu_compiler *gpu,
                                    int *exit_status)
{
    worker_outcome *outcomes;
    FERRY_TRY(run_workers(asked->files.count, asked->jobs, fill_cache, asked, &outcomes));
    collect(asked, outcomes, exit_status);
    free_outcomes(outcomes, asked->files.count);
    return asked->wants_json ? list_as_json(gpu, &asked->files) : list_as_table(gpu, &asked->files);
}

static ferry_status run_for_target(compile_request *asked, const char *cache, int *exit_status)
{
    if (strcmp(asked->target, "cpu") == 0)
        return cache ? ferry_fail(FERRY_ERROR_ARGUMENT, "--target cpu fills no --cache")
                     : compile_for_cpu(asked, exit_status);
    gpu_compiler gpu = {0};
    bool is_opencl = is_opencl_target(asked->target);
    FERRY_TRY(is_opencl ? find_opencl_target(asked->target)
                        : find_gpu_compiler(asked->target, &gpu));
    for (int k = 0; k < asked->path_count; k++)
        FERRY_TRY(add_kernel_files(asked->paths[k], asked->options, &asked->files));
    if (asked->path_count == 0)
        FERRY_TRY(add_own_kernel_files(&asked->files));
    FERRY_TRY(use_cache(cache));
    return is_opencl ? compile_for_opencl(asked, exit_status)
                     : compile_for_gpu(asked, &gpu, exit_status);
}

static ferry_status run(const arguments *given, compile_request *asked, int *exit_status)
{
    int64_t jobs = usable_processors();
    FERRY_TRY(flag_integer(given, "jobs", 1, 1024, &jobs));
    asked->jobs = (int)jobs;
    asked->paths = given->operands;
    asked->path_count = given->operand_count;
    asked->wants_json = flag_text(given, "json");
    asked->target = flag_text(given, "target");
    if (!asked->target)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "--target is needed, as in --target sm_90; see 'ferry compile --help'");
    char *compiler = NULL;
    if (flag_text(given, "cc") && !(compiler = strdup(flag_text(given, "cc"))))
        return out_of_host_memory();
    ferry_status status = compiler ? use_compiler(compiler, asked) : FERRY_OK;
    if (status == FERRY_OK)
        status = run_for_target(asked, flag_text(given, "cache"), exit_status);
    free(compiler);
    return status;
}

ferry_status compile_command(int argc, char **argv, int *exit_status)
{
    arguments given;
    compile_request asked = {.options = calloc(2 * (size_t)argc + 1, sizeof(char *))};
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
