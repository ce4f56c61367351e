/* What is made from result files goes out through here. */
#ifndef CLI_RESULTS_OUTPUT_H
#define CLI_RESULTS_OUTPUT_H

#include <ferry/file.h>

/* As ferry_write_file, but the writer can read UTF-8. */
ferry_status saved_write_output(const char *path, ferry_file_writer *writer, const void *content);

#endif
