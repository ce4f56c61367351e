#include "cpu_target.h"

#include "loop_listing.h"
#include "source_text.h"
#include "terminal/terminal.h"
#include "workers.h"

#include <ferry/device.h>

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const compile_request *asked;
    const char *pass;
    const char *level;     /* of optimisation, or NULL if the user gave one */
    char folder[PATH_MAX]; /* for ferry-cc's files and its answers */
} cpu_job;

typedef struct {
    char text[PATH_MAX + 32];
} file_path;

static file_path temporary_file(const cpu_job *job, int index, const char *ending)
{
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/%d.%s", job->folder, index, ending);
    return path;
}

static ferry_status ask_about_loops(int index, void *context)
{
    const cpu_job *job = context;
    const compile_request *asked = job->asked;
    file_path object = temporary_file(job, index, "o");
    const char *const more[] = {"-o", object.text, job->level, NULL};
    size_t bytes = (size_t)asked->option_count * sizeof *asked->options;
    const char **options = malloc(bytes + sizeof more);
    if (!options)
        return out_of_host_memory();
    memcpy(mempcpy(options, asked->options, bytes), more, sizeof more);
    FILE *answer = fopen(temporary_file(job, index, "loops").text, "w");
    ferry_status status =
        answer ? ask_driver((const char *[]){"--loops", job->pass}, asked->paths[index], options,
                            answer)
               : ferry_fail(FERRY_ERROR_FILE, "cannot make a temporary file: %s", strerror(errno));
    if (answer)
        fclose(answer);
    free(options);
    return status;
}

static ferry_status collect(cpu_job *job, json_t *loops, int *exit_status)
{
    const compile_request *asked = job->asked;
    worker_outcome *outcomes;
    FERRY_TRY(run_workers(asked->path_count, asked->jobs, ask_about_loops, job, &outcomes));
    ferry_status status = FERRY_OK;
    for (int k = 0; k < asked->path_count; k++) {
        file_path answer = temporary_file(job, k, "loops");
        size_t known = json_array_size(loops);
        if (outcomes[k].status != FERRY_OK) {
            print_error_message("%s: %s", asked->paths[k], outcomes[k].message);
            *exit_status = EXIT_USAGE;
        } else if (status == FERRY_OK) {
            status = read_loops(answer.text, loops);
            if (status == FERRY_OK && json_array_size(loops) == known)
                print_warning("%s has no Ferry loops", asked->paths[k]);
        }
        unlink(answer.text);
    }
    free_outcomes(outcomes, asked->path_count);
    return status;
}

static ferry_status list_loops(const cpu_job *job, const char *instructions, json_t *loops)
{
    const compile_request *asked = job->asked;
    char *compiler = NULL;
    size_t length;
    FILE *words = open_memstream(&compiler, &length);
    if (!words)
        return out_of_host_memory();
    fputs(asked->compiler_word_count > 0 ? asked->options[0] : "cc", words);
    for (int k = 1; k < asked->compiler_word_count; k++)
        fprintf(words, " %s", asked->options[k]);
    if (job->level)
        fprintf(words, " %s", job->level);
    ferry_status status = fclose(words) != 0  ? out_of_host_memory()
                          : asked->wants_json ? list_loops_as_json(compiler, instructions, loops)
                                              : list_loops_as_table(compiler, instructions, loops);
    free(compiler);
    return status;
}

static ferry_status make_folder(cpu_job *job)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    snprintf(job->folder, sizeof job->folder, "%s/ferry-XXXXXX", parent);
    return mkdtemp(job->folder) ? FERRY_OK
                                : ferry_fail(FERRY_ERROR_FILE, "cannot make a folder in %s: %s",
                                             parent, strerror(errno));
}

ferry_status compile_for_cpu(const compile_request *asked, int *exit_status)
{
    if (asked->path_count == 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--target cpu needs a kernel file's source");
    for (int k = 0; k < asked->path_count; k++)
        FERRY_TRY(require_source_file(asked->paths[k]));
    const ferry_device *host;
    FERRY_TRY(ferry_find_device("serial", &host));
    cpu_job job = {.asked = asked,
                   .pass = strcmp(host->target, "sse2") == 0 ? "baseline" : host->target,
                   .level = "-O2"};
    for (int k = 0; k < asked->compiler_word_count; k++)
        if (strncmp(asked->options[k], "-O", 2) == 0)
            job.level = NULL;

    FERRY_TRY(make_folder(&job));
    json_t *loops = json_array();
    ferry_status status = loops ? collect(&job, loops, exit_status) : out_of_host_memory();
    rmdir(job.folder);
    if (status == FERRY_OK)
        status = list_loops(&job, host->target, loops);
    json_decref(loops);
    return status;
}
