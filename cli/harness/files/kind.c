#include "kind.h"

#include "head.h"
#include "matrix/text/input.h"
#include "matrix/text/lines.h"
#include "terminal/status.h"

#include <stdlib.h>
#include <string.h>

/* Enough to get past the machine in a result file. */
enum { HEAD_BYTES = 1 << 20 };

static ferry_status read_head(ferry_input *input, char *buffer, file_head *head)
{
    *head = (file_head){.bytes = buffer};
    while (head->length < HEAD_BYTES && !head->is_whole) {
        size_t bytes;
        FERRY_TRY(
            ferry_input_read(input, buffer + head->length, HEAD_BYTES - head->length, &bytes));
        head->length += bytes;
        head->is_whole = bytes == 0;
    }
    return FERRY_OK;
}

/* A line that was cut, or failing that a word, could pass for something that it is not. */
static void end_text(char *buffer, file_head *head)
{
    const char *cut = NULL;
    if (!head->is_whole) {
        cut = memrchr(buffer + HEAD_BYTES / 2, '\n', HEAD_BYTES / 2);
        for (const char *at = buffer + HEAD_BYTES - 1; !cut && at > buffer; at--)
            cut = ferry_is_blank(*at) ? at : NULL;
    }
    if (cut)
        head->length = (size_t)(cut - buffer);
    memcpy(buffer + head->length, "\n", sizeof "\n");
}

typedef ferry_status input_opener(const char *path, ferry_input **input);

static ferry_status judge(const char *path, input_opener *open_input, char *buffer, file_kind *kind)
{
    ferry_input *input;
    FERRY_TRY(open_input(path, &input));
    bool is_archive = ferry_input_is_archive(input);
    file_head head;
    ferry_status status = read_head(input, buffer, &head);
    ferry_input_close(input);
    FERRY_TRY(status);
    if (is_archive || starts_like_bin(&head)) {
        *kind = is_archive ? KIND_ARCHIVE : KIND_BIN;
        return FERRY_OK;
    }
    end_text(buffer, &head);
    *kind = kind_of_head(&head);
    return FERRY_OK;
}

ferry_status find_file_kind(const char *path, file_kind *kind)
{
    char *buffer = malloc(HEAD_BYTES + sizeof "\n");
    if (!buffer)
        return out_of_host_memory();
    /* First as it is, since the row count of a bin file may look like a compressor's mark. */
    *kind = KIND_OTHER;
    ferry_status status = judge(path, ferry_input_open_plain, buffer, kind);
    if (status == FERRY_OK && *kind == KIND_OTHER)
        status = judge(path, ferry_input_open, buffer, kind);
    free(buffer);
    return status;
}

file_kind matrix_kind(const char *format)
{
    return !strcmp(format, "mtx")   ? KIND_MTX
           : !strcmp(format, "csr") ? KIND_CSR
           : !strcmp(format, "bin") ? KIND_BIN
                                    : KIND_BIN2;
}

const char *describe_kind(file_kind kind)
{
    static const char *const descriptions[] = {[KIND_OTHER] = "data of another kind",
                                               [KIND_EMPTY] = "nothing",
                                               [KIND_ARCHIVE] = "an archive",
                                               [KIND_MTX] = "a Matrix Market matrix",
                                               [KIND_CSR] = "a csr matrix",
                                               [KIND_BIN] = "a bin matrix",
                                               [KIND_BIN2] = "a bin2 matrix",
                                               [KIND_VECTOR] = "a vector",
                                               [KIND_BLOCKS] = "PolyBench's arrays",
                                               [KIND_RESULTS] = "results",
                                               [KIND_REPORT] = "a report",
                                               [KIND_EXPORT] = "exported CSV"};
    return descriptions[kind];
}
