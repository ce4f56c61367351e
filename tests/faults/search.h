#ifndef TESTS_FAULTS_SEARCH_H
#define TESTS_FAULTS_SEARCH_H

#include <ferry/queue.h>

/* A search with two candidates, of which only the default is right. It stores the line
 * "DEVICE | NAME | 4 | shortfall | default". The numbers are device memory to work in. */
ferry_status tune_numbering(ferry_queue *queue, const char *name, int64_t *four_numbers);

#endif
