#ifndef CONFORMANCE_REQUIREMENTS_H
#define CONFORMANCE_REQUIREMENTS_H

#include "views.h"

/* Where requirements.c has each of its checks. */
enum { REQUIRE_LINE = 100, ABORT_LINE = 200, INDEX_LINE = 300, WARN_LINE = 400 };

/* Each team adds up its row, and requires every term to be positive. */
FERRY_DECLARE_KERNEL(add_positives, (ferry_index, n), (FERRY_IN(int32_t), x),
                     (FERRY_OUT(int32_t), sums));
FERRY_DECLARE_KERNEL(abort_at, (ferry_index, place));
FERRY_DECLARE_KERNEL(mark_element, (FERRY_VIEW_ARG(table), marks), (ferry_index, row),
                     (ferry_index, column));
FERRY_DECLARE_KERNEL(speak, (double, x));
/* Its file has NDEBUG. It counts the conditions that were evaluated. */
FERRY_DECLARE_KERNEL(count_conditions, (FERRY_OUT(int32_t), count));

int32_t positive_on_host(int32_t term);

#endif
