/* ferry compare with three files or more. */
#ifndef CLI_COMMANDS_COMPARE_OF_FLEET_H
#define CLI_COMMANDS_COMPARE_OF_FLEET_H

#include "results/fleet/fleet.h"

/* Whether some nodes could be compared, and none is an outlier. */
bool has_fleet_passed(const fleet *nodes);

ferry_status print_fleet_table(const fleet *nodes);
ferry_status print_fleet_json(const fleet *nodes);

/* On standard error, which may be all that a job's log holds. */
void name_outliers(const fleet *nodes);

#endif
