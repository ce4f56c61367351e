/* Files as libferry-matrix reads and writes them, for a program's own formats: compressed or plain,
 * and written whole or not at all. See docs/matrices.md. */
#ifndef FERRY_FILE_H
#define FERRY_FILE_H

#include <ferry/status.h>

#include <stdio.h>

FERRY_BEGIN_C_

typedef struct ferry_input ferry_input;

/* Opens `path`, or standard input for "-". Of a tar archive, the matrix is read. The messages
 * of these three calls give the cause without the path. */
FERRY_API ferry_status ferry_input_open(const char *path, ferry_input **input);

/* Reads at most `capacity` bytes, decompressed. At the end it verifies checksums, and gives 0. */
FERRY_API ferry_status ferry_input_read(ferry_input *input, char *buffer, size_t capacity,
                                        size_t *bytes);

/* NULL is ignored. */
FERRY_API void ferry_input_close(ferry_input *input);

/* Writes to `file`. It may stop at the first error, which the caller finds with ferror. */
typedef void ferry_file_writer(FILE *file, const void *content);

/* Calls `writer` in the C locale. A regular file, or the one that a symbolic link names, is
 * replaced only once the new one is complete. Devices, pipes and "-", which is standard output,
 * are written directly. The endings .gz, .xz, .zst and .bz2 compress what is written. */
FERRY_API ferry_status ferry_write_file(const char *path, ferry_file_writer *writer,
                                        const void *content);

FERRY_END_C_

#endif
