/* Says which of a kernel file's loops one pass vectorises, for `ferry compile --target cpu`. */
#ifndef FERRY_CC_LOOP_REPORT_H
#define FERRY_CC_LOOP_REPORT_H

#include "host_view.h"

/* Prints a line for each Ferry loop, and each plain one that vectorised, with tabs between: the
 * line number, the kernel or function, the loop's keyword, "yes", "partly" or "no", the width, its
 * unit, the reason, and the file. Temporary files go beside the command's output. `narrow` has the
 * options of the narrow passes, or is empty. */
bool report_loops(const command *compile, const host_view *host, const char *pass_name,
                  const word_list *narrow);

#endif
