#include "findings.h"

#include "evidence.h"
#include "terminal/status.h"

static const struct {
    finding_rule *apply;
    bool is_about_hardware;
} rules[] = {
    {find_failures, false},
    {find_slow_rank, false},
    {find_drift, false},
    {find_memory_share, true},
    {find_link_share, true},
    {find_card_state, true},
    {find_threads, true},
    {find_numa, true},
    {find_scaling, true},
    {find_slow_doubles, true},
    {find_rank_among_hardware, true},
    {find_noise, false},
};

static void apply_rules(evidence *from)
{
    const saved_document *run = from->run;
    for (size_t k = 0; k < sizeof rules / sizeof *rules; k++)
        for (from->device = run->devices; from->device < run->devices + run->device_count;
             from->device++)
            if (!rules[k].is_about_hardware || from->device->hardware == from->device)
                rules[k].apply(from);
}

ferry_status add_findings(json_t *document)
{
    saved_document run;
    ferry_status status = saved_adopt(document, &run);
    evidence from = {.run = &run, .warnings = json_array(), .remarks = json_array()};
    if (status == FERRY_OK) {
        apply_rules(&from);
        if (from.has_lost_any || json_array_extend(from.warnings, from.remarks) ||
            json_object_set(document, "findings", from.warnings))
            status = out_of_host_memory();
    }
    json_decref(from.warnings);
    json_decref(from.remarks);
    saved_free(&run);
    return status;
}
