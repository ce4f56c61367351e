/* One program holds a libFuzzer target for each parser. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <ferry/status.h>

typedef struct {
    const char *name;
    int seeded_runs;                            /* in the short run */
    void (*run)(const char *text, size_t size); /* a zero follows the text */
    const char *const *seeds;                   /* text, and then NULL; or NULL */
    void (*plant)(void);                        /* adds binary seeds; may be NULL */
} fuzz_target;

/* Each ends with one that has no name. */
extern const fuzz_target binary_targets[], command_targets[], matrix_targets[], number_targets[],
    source_targets[], store_targets[];

#define SEEDS(...) ((const char *const[]){__VA_ARGS__, NULL})
void plant_seed(const void *bytes, size_t size);
void plant_file(const char *path);

/* Small, so that every input is quick. */
enum { FUZZ_MEMORY = 1 << 16 };

#define REQUIRE(condition) ((condition) ? (void)0 : fail_property(#condition, __FILE__, __LINE__))
_Noreturn void fail_property(const char *condition, const char *file, int line);

/* Whether `status` is FERRY_OK. A refusal must have a message. */
bool succeeded(ferry_status status);

/* A file in TMPDIR. The result is valid for four calls. */
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const void *bytes, size_t size);

/* The same with CRLF for each LF. */
const char *scratch_file_with_crlf(const char *name, const char *text, size_t size);

/* For the caller to free. */
char *contents_of(const char *path, size_t *size);

/* Cuts a copy of `text` at blanks, after `first`. The list ends with NULL, and lasts one input. */
char **words_of(const char *first, const char *text, int *count);

#endif
