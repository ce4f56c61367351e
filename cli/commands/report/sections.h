/* The sections of the page. Each has a test of whether there is anything for it to show. */
#ifndef CLI_COMMANDS_REPORT_SECTIONS_H
#define CLI_COMMANDS_REPORT_SECTIONS_H

#include "html.h"
#include "results/collection.h"

/* Either it has `write`, or it has charts for each platform. */
typedef struct {
    const char *id, *title, *introduction;
    bool (*has_data)(const collection *all);
    void (*write)(FILE *file, const collection *all);
    selection (*pick)(const collection *all, const platform *on);
    void (*draw)(FILE *file, const platform *on, selection picked);
} section;

extern const section fleet_section, summary_section, roofline_section, footprint_section,
    latency_section, copies_section, soak_section, stride_section, spmv_section, polybench_section,
    side_by_side_section, ranks_section, results_section;

/* Parts of those: what went wrong, in a line and in full; and the table of scores. */
void write_verdict(FILE *file, const collection *shown);
void write_attention(FILE *file, const collection *all);
void write_portability(FILE *file, const collection *all);

#endif
