/* What a file holds, judged by its content after decompression, and never by its name. */
#ifndef CLI_HARNESS_FILES_KIND_H
#define CLI_HARNESS_FILES_KIND_H

#include <ferry/status.h>

typedef enum {
    KIND_OTHER,
    KIND_EMPTY,
    KIND_ARCHIVE,
    KIND_MTX,
    KIND_BOEING,
    KIND_CSR,
    KIND_BIN,
    KIND_BIN2,
    KIND_VECTOR,
    KIND_BLOCKS,
    KIND_RESULTS,
    KIND_REPORT,
    KIND_EXPORT
} file_kind;

/* Reads only the start of the file, which must be a regular one. */
ferry_status find_file_kind(const char *path, file_kind *kind);

/* `format` is a name that libferry-matrix has given. */
file_kind kind_of_format(const char *format);

/* As in "the file holds ...". */
const char *describe_kind(file_kind kind);

#endif
