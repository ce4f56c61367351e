/* Writing a file whole or not at all. */
#ifndef FERRY_IO_OUTPUT_H
#define FERRY_IO_OUTPUT_H

#include <ferry/status.h>

#include <limits.h>
#include <stdio.h>

/* Writes to `file`. It may stop at the first error, which the caller finds with ferror. */
typedef void ferry_file_writer(FILE *file, const void *content);

/* Calls `writer` in the C locale. A regular file, or the one that a symbolic link names, is
 * replaced only once the new one is complete. Devices, pipes and "-", which is standard output,
 * are written directly. The endings .gz, .xz, .zst and .bz2 compress what is written. */
ferry_status ferry_write_file(const char *path, ferry_file_writer *writer, const void *content);

/* The file that writing to `path` makes or replaces. Unlike realpath, this also follows a link to
 * one that does not exist yet. Returns 0 or an errno value. */
int ferry_follow_links(const char *path, char target[PATH_MAX]);

#endif
