/* Test cases that list themselves, in the order of their files and lines. */
#ifndef TESTS_SUPPORT_CASES_H
#define TESTS_SUPPORT_CASES_H

#include "support.h"

#include <ferry/ferry.h>

/* The second step lets a macro give the name. */
#define TEST(name) DEFINE_CASE(name)
#define DEFINE_CASE(name)                                     \
    static void name(void **state);                           \
    __attribute__((constructor)) static void add_##name(void) \
    {                                                         \
        add_case(__BASE_FILE__, #name, name);                 \
    }                                                         \
    static void name(void **state __attribute__((unused)))

/* Ends the case, and sets `has_skipped` for its tear-down. */
void skip_because(const char *reason);
extern bool has_skipped;

enum { MOST_CASES = 256 };
extern struct CMUnitTest cases_of_program[MOST_CASES];
extern const char *file_of_case[MOST_CASES];
extern size_t case_count;

void add_case(const char *file, const char *name, CMUnitTestFunction run);

/* These return the program's exit status. `set_up` runs before each case, and may be NULL. */
int run_cases(CMFixtureFunction set_up);

/* Opens `queue` on each device in turn: on those of `names`, which ends with NULL, or else on all.
 */
int run_cases_on_devices(char **names, ferry_queue **queue);

#endif
