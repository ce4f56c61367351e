/* Makes chosen calls fail, and counts what a process holds. The failing heap and the stand-in
 * drivers share this library's one record with the program. */
#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include <stdbool.h>

typedef enum { NO_CALLS, HEAP_CALLS, DRIVER_CALLS } call_kind;

/* Calls of one kind are numbered from 1, and those from `first` to `last` fail. */
typedef struct {
    call_kind kind;
    long first, last;
} fault_plan;

#define EACH_RESOURCE(F)                   \
    F(HEAP_BLOCKS, "blocks of the heap")   \
    F(MAPPINGS, "mappings")                \
    F(FILES, "file descriptors")           \
    F(CONTEXTS, "pushed contexts")         \
    F(BUFFERS, "allocations of a driver")  \
    F(STREAMS, "streams")                  \
    F(EVENTS, "events")                    \
    F(GRAPHS, "graphs")                    \
    F(COMPILATIONS, "compilers' programs") \
    F(MODULES, "modules")                  \
    F(FUNCTIONS, "kernel objects")
#define RESOURCE_NUMBER(number, name) number,
typedef enum { EACH_RESOURCE(RESOURCE_NUMBER) RESOURCE_COUNT } resource;

typedef struct {
    fault_plan plan;
    long calls, failures;
    char first_failure[64]; /* the function's name */
    long held[RESOURCE_COUNT];
} fault_record;

extern fault_record faults;

/* Counts a call, and tells whether it is to fail. */
bool fails_now(call_kind kind, const char *function);

void count_held(resource what, long change);

/* Sets faults.held[FILES]. */
void count_files(void);

#endif
