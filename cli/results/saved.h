/* A result file, read and checked. Text that it lacks is "", and such a number is 0. */
#ifndef CLI_RESULTS_SAVED_H
#define CLI_RESULTS_SAVED_H

#include "saved_result.h"

enum { SAVED_MOST_DEVICES = 1024 };

typedef struct {
    const char *device, *text;
    bool is_warning;
} saved_finding;

typedef struct {
    const char *path; /* as messages give it */
    const char *host, *version, *compiler, *date, *system, *tuning_file, *command;
    double cores, numa_nodes, spare_memory_bytes;
    struct {
        const char *binding, *processors;
        double processor_count;
    } threads;
    json_t *environment; /* may be NULL */
    double ranks;        /* 0 unless there are several, and then the ceilings are their totals */
    bool is_interrupted;
    saved_device *devices;
    saved_result *results;
    saved_finding *findings;
    size_t device_count, result_count, finding_count;
    json_t *root; /* holds all the text */
} saved_document;

/* Reads `path`, perhaps compressed, or standard input for "-". A message names the file and the
 * place. Whatever the result, saved_free() must follow. */
ferry_status saved_read(const char *path, saved_document *document);
void saved_free(saved_document *document);

/* The same for a document in memory, which it shares. */
ferry_status saved_adopt(json_t *root, saved_document *document);

/* The same for a command's operands, of which there must be some. */
typedef struct {
    saved_document *documents;
    size_t count;
} saved_files;

ferry_status saved_read_files(const char *const *paths, int count, saved_files *files);
void saved_free_files(saved_files *files);

/* NULL if there is none of that name. */
const saved_device *saved_device_named(const saved_document *document, const char *name);

#endif
