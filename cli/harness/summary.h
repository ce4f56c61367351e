/* A survey on one screen. */
#ifndef CLI_HARNESS_SUMMARY_H
#define CLI_HARNESS_SUMMARY_H

#include <ferry/status.h>

#include <jansson.h>

/* Of a document of results with its findings. */
ferry_status print_summary(json_t *document, bool had_errors);

#endif
