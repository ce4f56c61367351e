/* Compression as a stream in front of another. */
#ifndef FERRY_MATRIX_TEXT_COMPRESSOR_H
#define FERRY_MATRIX_TEXT_COMPRESSOR_H

#include <stdbool.h>
#include <stdio.h>

bool ferry_is_compressed_name(const char *path);

/* A stream that compresses into `target`, in the way that such a `path` ends. Closing it finishes
 * the data, and leaves `target` open. Failures set errno. */
FILE *ferry_open_compressor(const char *path, FILE *target);

#endif
