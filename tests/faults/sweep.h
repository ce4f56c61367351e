/* Runs something once for each call that it makes, with that call failing. */
#ifndef TESTS_FAULTS_SWEEP_H
#define TESTS_FAULTS_SWEEP_H

#include "injection/faults.h"

typedef struct {
    fault_record record;
    char complaint[1024]; /* empty if all was as it should be */
} verdict;

typedef struct {
    char name[256];
    /* Runs in a new process. The first run of a sweep has no failures. */
    void (*attempt)(const void *context, fault_plan plan, verdict *found);
    const void *context;
    int sampled_points; /* the most calls to take */
    bool is_quiet;
} subject;

/* Fails each call alone, and then with all that follow it. A run must hold no more at its end than
 * one without failures, and that must hold none of a driver's buffers, streams or events. Gives
 * the number of runs that went wrong, and prints them unless it is quiet. */
int sweep(const subject *what, call_kind kind);

void complain(verdict *found, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
