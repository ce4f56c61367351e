/* A comparison, for scripts. */
#ifndef CLI_COMMANDS_COMPARE_DOCUMENT_H
#define CLI_COMMANDS_COMPARE_DOCUMENT_H

#include "match.h"

ferry_status print_comparison_json(const matching *found);

#endif
