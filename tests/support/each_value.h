/* Runs code with every value of every tunable that it asks for. */
#ifndef TESTS_EACH_VALUE_H
#define TESTS_EACH_VALUE_H

#include <ferry/tune.h>

/* Goes through the steps of `steps` but its report, with no budget. It tries combinations, the
 * nearest to the defaults first, and after `combinations` of them only those that have a value
 * which has not yet run. A launch may refuse values, unless they are the defaults. Any other
 * failure, or a wrong result, is returned with the values in its message. `result` counts as
 * ferry_tune does. */
ferry_status try_each_value(ferry_queue *queue, const ferry_search *steps, int combinations,
                            ferry_search_result *result);

#endif
