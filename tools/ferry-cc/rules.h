/* Refuses a kernel file that would give another answer on each device. The compiler finds most such
 * slips, in a pass with <ferry/lowering/host/rules.h>, and that pass's object shows the rest. */
#ifndef FERRY_CC_RULES_H
#define FERRY_CC_RULES_H

#include "host_view.h"
#include "job.h"

void add_rules_options(word_list *words, const host_view *host, bool with_lines);

bool finish_rules_job(job running, bool show_failure);

/* Each pass and each device would have its own copy of such a variable. */
bool uses_no_changeable_variable(const char *object, bool show_failure);

#endif
