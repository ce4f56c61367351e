/* The result files of a command line, read all at once. */
#include "saved.h"
#include "terminal/status.h"

#include <stdio.h>
#include <string.h>

enum { FEW_FILES = 8 };

/* Parsing takes nearly all the time of a fleet's report. The first bad file is the one named. */
static ferry_status read_in_parallel(const char *const *paths, saved_files *files)
{
    size_t first_bad = files->count;
    ferry_status outcome = FERRY_OK;
    char message[MESSAGE_BYTES];
#pragma omp parallel for schedule(dynamic) if (files->count > FEW_FILES)
    for (size_t k = 0; k < files->count; k++) {
        bool is_wanted;
#pragma omp critical
        is_wanted = k < first_bad;
        ferry_status status = is_wanted ? saved_read(paths[k], &files->documents[k]) : FERRY_OK;
#pragma omp critical
        if (status != FERRY_OK && k < first_bad) {
            first_bad = k;
            outcome = status;
            snprintf(message, sizeof message, "%s", ferry_error());
        }
    }
    return outcome == FERRY_OK ? FERRY_OK : ferry_fail(outcome, "%s", message);
}

ferry_status saved_read_files(const char *const *paths, int count, saved_files *files)
{
    *files = (saved_files){0};
    if (count < 1)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "name a result file; 'ferry survey --results FILE' writes one");
    int from_input = 0;
    for (int k = 0; k < count; k++)
        from_input += !strcmp(paths[k], "-");
    if (from_input > 1)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "standard input can be read only once");
    files->documents = calloc((size_t)count, sizeof *files->documents);
    if (!files->documents)
        return out_of_host_memory();
    files->count = (size_t)count;
    return read_in_parallel(paths, files);
}

void saved_free_files(saved_files *files)
{
#pragma omp parallel for schedule(dynamic) if (files->count > FEW_FILES)
    for (size_t k = 0; k < files->count; k++)
        saved_free(&files->documents[k]);
    free(files->documents);
}
