#include "results.h"

#include "interrupt.h"
#include "json.h"
#include "table.h"

ferry_status report_trial(harness *h, const target *on, const trial *what,
                          const measurement *result)
{
    ferry_status status = FERRY_OK;
    if (!result->verified && is_interrupted())
        status = check_interrupt();
    else if (!h->results)
        status = print_table_row(h, on, what, result);
    else if (json_array_append_new(h->results, describe_result(on, what, result)))
        status = out_of_host_memory();
    json_decref(what->details);
    return status;
}

ferry_status run_trial(harness *h, const target *on, const trial *what)
{
    measurement result = measure_trial(h, on, what);
    return report_trial(h, on, what, &result);
}

ferry_status record_skipped(harness *h, const target *on, const trial *what, const char *reason)
{
    if (!h->skipped)
        h->skipped = json_array();
    json_t *entry = json_pack("{s:s, s:o, s:s, s:s, s:s}", "workload", what->workload, "case",
                              describe_text(what->name), "device", on->device->name, "variant",
                              what->variant.text, "reason", reason);
    return json_array_append_new(h->skipped, entry) ? out_of_host_memory() : FERRY_OK;
}

ferry_status finish_results(harness *h)
{
    if (!h->results)
        return print_table_end(h);
    return print_json(json_pack("{s:i, s:o*, s:o, s:O, s:O*}", "format", JSON_FORMAT, "interrupted",
                                is_interrupted() ? json_true() : NULL, "machine",
                                describe_machine(h), "results", h->results, "skipped", h->skipped));
}
