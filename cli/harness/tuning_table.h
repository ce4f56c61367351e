/* The parts of the table that only `ferry tune` has. */
#ifndef CLI_HARNESS_TUNING_TABLE_H
#define CLI_HARNESS_TUNING_TABLE_H

#include "measure.h"

/* These follow a row's labels. */
void print_tuning_titles(void);
void print_tuning_figures(const measurement *result, const char *check);

/* The lines under a row: its values, and its candidates if they were asked for. */
void print_tuning_details(const trial_tuning *tuning, int indent);

/* Says where the values went, or why nowhere. */
void print_tuning_end(const tuning_plan *plan);

#endif
