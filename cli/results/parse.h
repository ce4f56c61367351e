/* The JSON in a result file, within limits. */
#ifndef CLI_RESULTS_PARSE_H
#define CLI_RESULTS_PARSE_H

#include <ferry/status.h>

#include <jansson.h>

enum { SAVED_MOST_BYTES = 256 << 20, SAVED_MOST_VALUES = 10000000 };

/* Takes what ferry_input_open does. Messages begin with the file's name. */
ferry_status saved_parse(const char *path, json_t **root);

/* `text` is the start of a file, and may be cut anywhere. */
bool starts_like_results(const char *text);

#endif
