#include "kind.h"

#include "results/parse.h"
#include "terminal/status.h"

#include <ferry/file.h>
#include <ferry/matrix.h>

#include <stdlib.h>
#include <string.h>

/* Enough to get past the machine in a result file. */
enum { HEAD_BYTES = 1 << 20 };

static const struct {
    const char *format; /* as libferry-matrix names it */
    const char *description;
} kinds[] = {[KIND_OTHER] = {"unknown", "data of another kind"},
             [KIND_EMPTY] = {"empty", "nothing"},
             [KIND_ARCHIVE] = {"tar", "an archive"},
             [KIND_MTX] = {"mtx", "a Matrix Market matrix"},
             [KIND_BOEING] = {"rb", "a Rutherford-Boeing matrix"},
             [KIND_CSR] = {"csr", "a csr matrix"},
             [KIND_BIN] = {"bin", "a bin matrix"},
             [KIND_BIN2] = {"bin2", "a bin2 matrix"},
             [KIND_VECTOR] = {"vector", "a vector"},
             [KIND_BLOCKS] = {"", "PolyBench's arrays"},
             [KIND_RESULTS] = {"", "results"},
             [KIND_REPORT] = {"", "a report"},
             [KIND_EXPORT] = {"", "exported CSV"}};

file_kind kind_of_format(const char *format)
{
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        if (!strcmp(format, kinds[kind].format))
            return (file_kind)kind;
    return KIND_OTHER;
}

const char *describe_kind(file_kind kind)
{
    return kinds[kind].description;
}

static bool starts_with(const char *text, const char *start)
{
    return !strncasecmp(text, start, strlen(start));
}

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\f\n");
}

/* A title with sizes, any comments, and a block's heading. */
static bool is_block_file(const char *text)
{
    if (*text != '#' || text[strcspn(text, "=\n")] != '=')
        return false;
    while (*text == '#' || *text == '%')
        text = skip_space(strchrnul(text, '\n'));
    return strcspn(text, " \t") == strlen("input") &&
           (starts_with(text, "input") || starts_with(text, "array"));
}

static file_kind kind_of_text(const char *text)
{
    text = skip_space(text + (starts_with(text, "\xef\xbb\xbf") ? 3 : 0));
    if (starts_like_results(text))
        return KIND_RESULTS;
    if (starts_with(text, "<!DOCTYPE html>") && strstr(text, "Ferry report</title>"))
        return KIND_REPORT;
    if (starts_with(text, "file,host,date,workload,"))
        return KIND_EXPORT;
    return is_block_file(text) ? KIND_BLOCKS : KIND_OTHER;
}

ferry_status find_file_kind(const char *path, file_kind *kind)
{
    const char *format;
    FERRY_TRY(ferry_matrix_detect_format(path, &format));
    *kind = kind_of_format(format);
    if (*kind != KIND_OTHER)
        return FERRY_OK;
    char *head = calloc(HEAD_BYTES + 1, 1);
    if (!head)
        return out_of_host_memory();
    ferry_input *input;
    ferry_status status = ferry_input_open(path, &input);
    size_t length = 0;
    for (size_t bytes = 1; status == FERRY_OK && bytes > 0; length += bytes)
        status = ferry_input_read(input, head + length, HEAD_BYTES - length, &bytes);
    ferry_input_close(input);
    if (status == FERRY_OK && strlen(head) == length)
        *kind = kind_of_text(head);
    free(head);
    return status;
}
