/* Refuses a kernel file that would give another answer on each device. The compiler finds most such
 * slips, in a pass with <ferry/lowering/host/rules.h>, and that pass's object shows the rest. */
#ifndef FERRY_CC_RULES_H
#define FERRY_CC_RULES_H

#include "host_view.h"

void add_rules_options(word_list *words, const host_view *host, bool with_lines);

/* These take the messages of a pass that failed. */
bool breaks_scan_rule(const char *messages);
void show_broken_rules(const char *messages);

/* Each pass and each device would have its own copy of such a variable. */
bool uses_no_changeable_variable(const char *object, bool show_failure);

/* Names the functions and variables that the linker found in several passes, if there are any. */
bool report_external_symbols(const char *object, const char *linker_messages);

#endif
