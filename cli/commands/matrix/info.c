#include "action.h"

#include "description.h"
#include "harness/files/matrix_source.h"
#include "harness/machine.h"
#include "results/json.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_PARTS = 8 };

static const flag flags[] = {
    {"format", 'f', "FORMAT", FORMAT_HELP},
    {"parts", 'p', "P", "Cut the rows into runs of ceil(rows / P); the default is 8"},
    {"all-lengths", 0, NULL, "List every row length, however many there are"},
    {"json", 0, NULL, "Print one JSON document instead of text"},
    {0},
};

const command_syntax info_syntax = {
    .name = "matrix info",
    .operands = "MATRIX...",
    .summary = "Show a matrix's row statistics and a picture of its pattern",
    .description = "A MATRIX is a file, - for standard input, or a generator. Entries are counted\n"
                   "after mirroring and after summing duplicates.\n",
    .examples = "  ferry matrix info bcsstk13.mtx.gz gen:rmat:16\n"
                "  ferry matrix info --parts 64 --json rajat03.csr\n",
    .flags = flags,
};

typedef struct {
    const char *format;
    int64_t parts;
    bool lists_all_lengths;
    json_t *matrices; /* NULL without --json */
    int shown;
} info_job;

static ferry_status describe(info_job *job, const char *source, const ferry_matrix *matrix)
{
    description d = {source, matrix, job->parts, .pattern = draw_pattern(matrix)};
    FERRY_TRY(gather_statistics(matrix, &d.statistics));
    ferry_status status = FERRY_OK;
    clear_progress();
    if (!job->matrices) {
        if (job->shown++)
            putchar('\n');
        print_description(&d, job->lists_all_lengths);
    } else if (json_array_append_new(job->matrices, description_as_json(&d))) {
        status = out_of_host_memory();
    }
    free(d.statistics.rows_of_length);
    return status;
}

ferry_status run_info(const arguments *given, int *exit_status)
{
    if (given->operand_count == 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "no matrix was given; see 'ferry matrix info --help'");
    machine host;
    FERRY_TRY(inspect_machine(&host));
    info_job job = {.format = flag_text(given, "format"),
                    .parts = DEFAULT_PARTS,
                    .lists_all_lengths = flag_text(given, "all-lengths")};
    FERRY_TRY(flag_integer(given, "parts", 1, INT32_MAX, &job.parts));
    if (flag_text(given, "json") && !(job.matrices = json_array()))
        return out_of_host_memory();

    for (int k = 0; k < given->operand_count; k++) {
        ferry_matrix matrix;
        ferry_status status = load_matrix(given->operands[k], job.format, 0, 1,
                                          (matrix_limit){.bytes = host.memory_bytes}, &matrix);
        if (status == FERRY_OK)
            status = describe(&job, given->operands[k], &matrix);
        ferry_matrix_free(&matrix);
        note_bad_matrix(status, exit_status);
    }
    if (job.matrices)
        return print_json(json_pack("{s:i, s:o}", "format", JSON_FORMAT, "matrices", job.matrices));
    return flush_output();
}
