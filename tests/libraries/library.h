/* What a build of the library offers to the tests, which load it with dlopen. */
#ifndef TESTS_LIBRARIES_LIBRARY_H
#define TESTS_LIBRARIES_LIBRARY_H

enum { TERMS = 1000 };

/* STEP times TERMS twice, ten times as much, and STEP, if the library's own kernels ran. */
typedef struct {
    int by_name, by_address, tuned, scanned;
} answers;

/* Gives NULL, or what went wrong. */
typedef const char *asker(const char *device, answers *given);
__attribute__((visibility("default"))) asker ask_library;

#endif
