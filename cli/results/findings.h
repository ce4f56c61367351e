/* What a survey's results say about each device, by the rules in docs/survey.md. */
#ifndef CLI_RESULTS_FINDINGS_H
#define CLI_RESULTS_FINDINGS_H

#include <jansson.h>

/* A list of {"device", "text"} for a document of results, or NULL if memory runs out. */
json_t *survey_findings(const json_t *document);

#endif
