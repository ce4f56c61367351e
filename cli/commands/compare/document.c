#include "document.h"

#include "differences.h"
#include "results/job.h"
#include "results/json.h"

static json_t *real_or_null(bool is_known, double real)
{
    return is_known ? json_real(real) : json_null();
}

static json_t *describe_side(const saved_result *result)
{
    if (!result)
        return json_null();
    return json_pack("{s:s, s:s, s:o}", "variant", result->variant, "check",
                     saved_check_name(result->check), "seconds",
                     real_or_null(result->check != SAVED_FAILED, result->seconds.median));
}

static json_t *describe_pair(const case_pair *pair)
{
    const saved_result *subject = subject_of(pair);
    short_text job = saved_describe_job(subject);
    return json_pack("{s:s, s:s, s:s, s:o, s:s, s:o, s:o, s:o, s:o, s:b}", "workload",
                     subject->workload, "case", subject->name, "device", subject->device, "job",
                     describe_text(job.text), "verdict", verdict_name(pair->verdict), "ratio",
                     real_or_null(pair->ratio > 0, pair->ratio), "noise",
                     real_or_null(pair->ratio > 0, pair->noise), "old", describe_side(pair->before),
                     "new", describe_side(pair->after), "resized", is_resized(pair));
}

static void add_difference(const difference *found, void *list)
{
    append_or_lose(list, json_pack("{s:s?, s:s, s:s, s:s}", "device",
                                   *found->device ? found->device : NULL, "what", found->what,
                                   "old", found->before, "new", found->after));
}

static json_t *describe_counts(const matching *found)
{
    json_t *counts = json_object();
    for (verdict_kind kind = VERDICT_SAME; kind < VERDICT_COUNT; kind++) {
        if (json_object_set_new(counts, verdict_name(kind),
                                json_integer((json_int_t)found->counts[kind]))) {
            json_decref(counts);
            return NULL;
        }
    }
    return counts;
}

ferry_status print_comparison_json(const matching *found)
{
    json_t *cases = json_array(), *differences = json_array();
    for (size_t k = 0; k < found->pair_count; k++)
        append_or_lose(&cases, describe_pair(&found->pairs[k]));
    visit_differences(found->before, found->after, add_difference, &differences);
    return print_json(json_pack("{s:i, s:b, s:f, s:o, s:o, s:o}", "format", JSON_FORMAT, "passed",
                                has_passed(found), "threshold", found->threshold, "counts",
                                describe_counts(found), "differences", differences, "cases",
                                cases));
}
