/* How the command was started: what a reader needs to repeat a run, or to doubt it. */
#ifndef CLI_HARNESS_CIRCUMSTANCES_H
#define CLI_HARNESS_CIRCUMSTANCES_H

#include <jansson.h>

/* The members `command`, `environment` and `threads` of a machine, or NULL if memory runs out. */
json_t *describe_circumstances(void);

#endif
