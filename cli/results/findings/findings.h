/* What a run's results say about the machine, by the rules in docs/survey.md. */
#ifndef CLI_RESULTS_FINDINGS_FINDINGS_H
#define CLI_RESULTS_FINDINGS_FINDINGS_H

#include <ferry/status.h>

#include <jansson.h>

/* Gives a document of results its list of findings. The warnings come first. */
ferry_status add_findings(json_t *document);

#endif
