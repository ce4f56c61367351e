#include "reporting.h"

#include "ceilings/rating.h"
#include "interrupt.h"
#include "ranks/ranks.h"
#include "results/findings/findings.h"
#include "results/writer.h"
#include "run_table.h"
#include "summary.h"

static json_t *describe_document(const harness *h, bool is_complete)
{
    short_text compiler = format_text("%s %s", compiler_name, compiler_version);
    machine_record host = {.version = version_text(),
                           .compiler = compiler.text,
                           .tuning_file = h->tuning.path,
                           .circumstances = h->circumstances,
                           .cores = h->host.cores,
                           .numa_nodes = h->host.numa_nodes,
                           .spare_memory_bytes = h->host.memory_bytes,
                           .ranks = ranks_transport() ? rank_count() : 0,
                           .targets = h->targets,
                           .target_count = h->target_count};
    return json_pack("{s:i, s:o*, s:o, s:O, s:O*}", "format", JSON_FORMAT, "interrupted",
                     is_complete ? NULL : json_true(), "machine", describe_machine(&host),
                     "results", h->results, "skipped", h->skipped);
}

ferry_status start_results(harness *h)
{
    if (h->results || has_other_ranks())
        defer_interrupts(has_other_ranks());
    if (!h->file.path)
        return FERRY_OK;
    defer_output_errors();
    json_t *document = describe_document(h, false);
    ferry_status status = start_results_file(&h->file, &h->claims, document);
    json_decref(document);
    return status;
}

static ferry_status add_result(harness *h, json_t *result)
{
    if (json_array_append_new(h->results, result))
        return out_of_host_memory();
    if (is_checkpoint_due(&h->file)) {
        json_t *document = describe_document(h, false);
        save_checkpoint(&h->file, document);
        json_decref(document);
    }
    return FERRY_OK;
}

ferry_status check_worth_reporting(const measurement *result)
{
    if (result->verified)
        return FERRY_OK;
    FERRY_TRY(check_interrupt());
    return result->never_began || stopping_signal() ? check_ranks() : FERRY_OK;
}

ferry_status record_trial(harness *h, const target *on, const trial *what, measurement *result)
{
    rate_result(h, on, what, result);
    result_record record = {.workload = what->workload,
                            .name = what->name,
                            .variant = what->variant.text,
                            .note = what->note.text,
                            .on = on,
                            .measured = result,
                            .bytes = what->bytes,
                            .flops = what->flops,
                            .bytes_per_second = bandwidth_of(what, result),
                            .is_unchecked = what->is_unchecked,
                            .details = what->details};
    ferry_status status = check_worth_reporting(result);
    if (status == FERRY_OK && h->results)
        status = add_result(h, describe_result(&record));
    json_decref(what->details);
    return status;
}

ferry_status report_trial(harness *h, const target *on, const trial *what, measurement *result)
{
    FERRY_TRY(record_trial(h, on, what, result));
    bool is_summarised = what->is_summarised && is_survey(h) && h->wants_ceilings;
    if (!h->prints_json && !h->prints_summary && !(is_summarised && result->verified))
        FERRY_TRY(print_table_row(h, on, what, result));
    return result->verified ? FERRY_OK : check_ranks();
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

/* The file comes first: printing may block, or fail. */
ferry_status finish_results(harness *h, bool is_complete)
{
    if (own_rank() != 0)
        return FERRY_OK;
    if (!h->results)
        return print_table_end(h, NULL);
    json_t *document = describe_document(h, is_complete);
    if (h->has_findings)
        note_failure(h, "the findings", add_findings(document));
    if (h->file.path)
        note_failure(h, NULL, finish_results_file(&h->file, document, is_complete));
    ferry_status status = h->prints_json ? print_json(json_incref(document))
                          : h->prints_summary
                              ? print_summary(document, h->exit_status != 0)
                              : print_table_end(h, json_object_get(document, "findings"));
    json_decref(document);
    return status == FERRY_OK ? deferred_output_error() : status;
}
