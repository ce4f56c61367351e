/* A comparison, for people. */
#ifndef CLI_COMMANDS_COMPARE_LISTING_H
#define CLI_COMMANDS_COMPARE_LISTING_H

#include "match.h"

ferry_status print_comparison_table(const matching *found);

#endif
