/* What all test programs share. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <ferry/device.h>
#include <ferry/status.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* The exit status of a program that cannot run here at all. */
enum { EXIT_SKIPPED = 77 };

#ifdef __clang_analyzer__
/* It cannot see that a failed check does not return. */
#define assert_ok(call) ((call) == FERRY_OK ? (void)0 : __builtin_abort())
#else
#define assert_ok(call) check_status(call, FERRY_OK, "", __FILE__, __LINE__)
#endif

/* The call fails with `status`, and its message holds `words`. */
#define assert_refused(call, status, words) check_status(call, status, words, __FILE__, __LINE__)

#define assert_contains(text, words) check_contains(text, words, __FILE__, __LINE__)

void check_status(ferry_status got, ferry_status wanted, const char *words, const char *file,
                  int line);
void check_contains(const char *text, const char *words, const char *file, int line);

/* Whether all sizes and combinations were asked for, by FERRY_TEST_FULL=1. */
bool full_tests(void);

/* Whether it is OpenCL on a CPU, outside the full tests. Compiling a kernel there takes longer than
 * most cases do, so it gets fewer of the types and variants. */
bool is_sampled_driver(const ferry_device *device);

/* Whether the sanitizers watch this program, outside the full tests. It then runs ten times slower,
 * and leaves large sizes to the other builds. */
bool is_sampled_build(void);

/* Whether FERRY_TEST_DATA is set; says so if not. A program that needs it throughout should then
 * return EXIT_SKIPPED, since ctest shows one whose tests all skip as passed. */
bool has_public_data(void);

/* A file under FERRY_TEST_DATA; skips the test where that is not set. Valid for 16 calls. */
const char *public_data(const char *relative_path);

/* A name in a folder that is removed when the program ends. Valid for 16 calls. */
const char *temporary_path(const char *name);

/* Writes a file at temporary_path(name), and returns that. */
const char *write_temporary(const char *name, const void *data, size_t bytes);
const char *write_temporary_text(const char *name, const char *text);

/* A whole file with a terminating zero, for the caller to free. `bytes` may be NULL. */
char *read_whole_file(const char *path, size_t *bytes);

/* Seeded random numbers: 64 bits, an integer in [0, limit), a real in [0, 1). */
uint64_t random_bits(uint64_t *state);
int64_t random_below(uint64_t *state, int64_t limit);
double random_real(uint64_t *state);

/* Runs a program, found on the PATH, without a shell. `arguments` ends with NULL; `environment` is
 * NULL or a list of NAME=value additions that ends with NULL. */
typedef struct {
    int status; /* 128 + the signal, if one ended it */
    char *out, *err;
} program_result;

program_result run_program(const char *const *arguments, const char *const *environment);
void free_program_result(program_result *result);

#endif
