/* Results as an aligned table. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "measure.h"

ferry_status print_table_row(harness *h, const target *on, const trial *what,
                             const measurement *result);

/* Says what each device is, and what its shares are shares of. */
ferry_status print_table_end(const harness *h);

#endif
