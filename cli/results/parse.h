/* Reads JSON files, both results and Spatter's suites. Jansson does all the parsing. */
#ifndef CLI_RESULTS_PARSE_H
#define CLI_RESULTS_PARSE_H

#include <ferry/status.h>

#include <jansson.h>

/* A limit of SIZE_MAX is none. */
typedef struct {
    const char *kind; /* "a suite", for messages */
    size_t text_bytes, values, objects;
    size_t memory_bytes;        /* for the text and its tree together */
    bool allows_duplicate_keys; /* with a warning; the last value counts */
} parse_limits;

/* Takes the paths that ferry_input_open does. Messages begin with the file's name. */
ferry_status parse_json_file(const char *path, const parse_limits *limits, json_t **root);

/* What messages call `path`. */
const char *input_name(const char *path);

/* `text` is the start of a file, and may be cut anywhere. */
bool starts_like_results(const char *text);

#endif
