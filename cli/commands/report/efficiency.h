/* How well a result uses its device. */
#ifndef CLI_COMMANDS_REPORT_EFFICIENCY_H
#define CLI_COMMANDS_REPORT_EFFICIENCY_H

#include "results/collection.h"

case_limits limits_of(const entry *each);

/* The least time that its device's ceiling and peak allow, over its time; or 0 if unknown. */
double roofline_share(const entry *each);

/* Whether it lies under the flat part of the roof. */
bool is_limited_by_arithmetic(const entry *each);

/* The two kinds of Pennycook, Sewall and Lee. */
typedef enum {
    ARCHITECTURAL, /* the share of the roofline, up to 1 */
    APPLICATION    /* the speed over that of the job's fastest variant on the same platform */
} efficiency_kind;

/* Sets each entry's efficiency, which is architectural if all their platforms have ceilings. */
efficiency_kind rate_entries(const collection *all);

#endif
