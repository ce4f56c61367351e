/* The parts of the table that only `ferry tune` has. */
#ifndef CLI_HARNESS_TUNING_TABLE_H
#define CLI_HARNESS_TUNING_TABLE_H

#include "measure.h"

/* What follows a row's labels. */
typedef struct {
    short_text figures[3], note;
} row_cells;

row_cells tuning_cells(const measurement *result);

/* The lines under a row: its values, and its candidates if they were asked for. */
void print_tuning_details(const trial_tuning *tuning, int indent);

/* Says where the values went, or why nowhere. */
void print_tuning_end(const tuning_plan *plan);

#endif
