/* Runs the built command as a user would, and looks into what it printed. */
#ifndef TESTS_CLI_INVOKE_H
#define TESTS_CLI_INVOKE_H

#include "support/cases.h"

#include <jansson.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FERRY(...) WORDS(FERRY_PROGRAM, __VA_ARGS__)

/* Flags for tests of anything but speed. */
#define QUICK "--runs", "2", "--no-ceiling"

/* These stay valid until the next command runs. */
typedef struct {
    const char *out, *err;
    json_t *document, *results; /* NULL without --json */
} outcome;

outcome run_expecting(int status, const char *const *words, const char *const *environment);

/* Exit 0; with --json, every result is verified and well formed. */
outcome run_verified(const char *const *words);

/* Exit 2, nothing on standard output, and each of `phrases` in the message. */
void assert_usage_error(const char *const *words, const char *const *phrases);

/* A member that must be there. `path` is keys joined by dots. */
json_t *member(json_t *object, const char *path);
const char *text_at(json_t *object, const char *path);
int64_t integer_at(json_t *object, const char *path);
double real_at(json_t *object, const char *path);

/* Commands from now on see an L1 of 32 KiB and an L2 of 1 MiB, so that their sizes are the least,
 * and the same on any machine. */
void pretend_small_caches(void);

/* How many devices `--device all` stands for. */
size_t device_count(void);

#endif
