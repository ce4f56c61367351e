/* Writing a file whole or not at all. */
#ifndef FERRY_MATRIX_TEXT_OUTPUT_H
#define FERRY_MATRIX_TEXT_OUTPUT_H

#include <ferry/file.h>

#include <limits.h>
#include <stdio.h>

/* The file that writing to `path` makes or replaces. Unlike realpath, this also follows a link to
 * one that does not exist yet. Returns 0 or an errno value. */
int ferry_follow_links(const char *path, char target[PATH_MAX]);

#endif
