/* What a topic's tests need: the device under test, sizes that suit it, and mirrored arrays. */
#ifndef CONFORMANCE_SUITE_H
#define CONFORMANCE_SUITE_H

#include "mirror.h"
#include "sizes.h"

#include <ferry/random.h>
#include <ferry/scan.h>
#include <ferry/view.h>
#include <support/cases.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Every test gets a new queue, and a seed that does not depend on which others ran. */
extern const ferry_device *device;
extern ferry_queue *queue;
extern uint64_t seed;

/* The devices of this run, then NULL. */
extern const ferry_device *devices_under_test[];

/* Whether the device runs kernels that the host's compiler built, on the host's memory. */
bool runs_host_code(void);

/* As on OpenCL: such a device takes only the language's stricter tier. */
bool pointers_stand_for_buffers(void);

/* Whether it is the check device. */
bool is_simulated(void);
bool under_oclgrind(void);

/* A kernel's failure may come from its launch or from the next wait. */
ferry_status finished(ferry_status launched);

/* Names the current case, which is printed if the test then fails. */
void describe_case(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A number from `lowest` to `highest`, both included. */
int64_t random_between(int64_t lowest, int64_t highest);

/* Runs one test's set-up and tear-down around it. */
struct CMUnitTest with_fixture(const struct CMUnitTest *test);

#endif
