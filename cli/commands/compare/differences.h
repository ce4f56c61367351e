/* What differs between the machines of two documents, and so might explain a change. */
#ifndef CLI_COMMANDS_COMPARE_DIFFERENCES_H
#define CLI_COMMANDS_COMPARE_DIFFERENCES_H

#include "results/saved.h"

typedef struct {
    const char *device; /* "" for the whole machine */
    const char *what, *before, *after;
} difference;

typedef void difference_visitor(const difference *found, void *context);

/* What only one document records is no difference. Measured rates may differ by a tenth. */
void visit_differences(const saved_document *before, const saved_document *after,
                       difference_visitor *visit, void *context);

#endif
