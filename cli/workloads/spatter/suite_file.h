/* The JSON of a suite, from a file that may be compressed. */
#ifndef CLI_SPATTER_SUITE_FILE_H
#define CLI_SPATTER_SUITE_FILE_H

#include <ferry/status.h>

#include <jansson.h>

/* "-" is standard input. A message names the file, and the line, config and key where it can. */
ferry_status spatter_load_suite_file(const char *path, size_t memory_limit, json_t **suite);

#endif
