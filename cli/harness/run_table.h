/* Results as an aligned table. */
#ifndef CLI_HARNESS_RUN_TABLE_H
#define CLI_HARNESS_RUN_TABLE_H

#include "measure.h"

/* For a workload with a table of its own. The table's end explains the marks. */
typedef struct {
    short_text time, speed, share;
    const char *limit; /* what that is a share of */
    bool is_marked, is_noisy;
} table_figures;

table_figures figures_of(harness *h, const trial *what, const measurement *result);

ferry_status print_table_row(harness *h, const target *on, const trial *what,
                             const measurement *result);

/* Says what each device is, and what its shares are shares of. `findings` may be NULL. */
ferry_status print_table_end(const harness *h, const json_t *findings);

#endif
