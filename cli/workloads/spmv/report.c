#include "report.h"

#include "harness/ranks/ranks.h"
#include "harness/reporting.h"
#include "results/json.h"
#include <ferry/type.h>

#include <string.h>

/* Plain CSR, each array once, whatever layout the strategy uses. */
static int64_t compulsory_bytes(const spmv_problem *p)
{
    int64_t numbers = p->vectors * (p->x_count + (reads_y(p->rules) ? 2 : 1) * p->y_count);
    /* A rank's first offset is the last of the rank before. */
    size_t repeated = own_rank() == 0 ? 0 : ferry_type_bytes(p->matrix.offset_type);
    return (int64_t)spmv_csr_bytes(&p->matrix) - (int64_t)repeated +
           numbers * (int64_t)ferry_type_bytes(p->matrix.value_type);
}

/* The plan's form of the matrix, y, and as much of x as the entries can reach. */
static traffic traffic_of(const spmv_row *row)
{
    const spmv_problem *p = row->problem;
    double column = (double)p->vectors * (double)ferry_type_bytes(p->matrix.value_type);
    double x = column * fmin((double)p->x_count, (double)p->matrix.entries);
    double y = column * (double)p->y_count, inputs = (double)row->plan->matrix_bytes + x;
    return (traffic){inputs + (reads_y(p->rules) ? y : 0), y, .footprint = inputs + y};
}

static short_text describe_size(const spmv_problem *p)
{
    short_text count = format_count(p->all_entries);
    short_text size = format_text("%s %s", count.text, p->all_entries == 1 ? "entry" : "entries");
    if (!p->inputs.vectors)
        return size;
    return format_text("%s, %lld %s by %s", size.text, (long long)p->vectors,
                       p->vectors == 1 ? "vector" : "vectors", spmv_order_name(p->inputs.order));
}

spmv_row spmv_start_row(const spmv_problem *problem, const target *on, const char *strategy)
{
    return (spmv_row){
        .problem = problem,
        .on = on,
        .strategy = strategy,
        .what = {.workload = "spmv",
                 .name = problem->name.text,
                 .variant = format_text("%s", strategy),
                 .note = describe_size(problem),
                 .bytes = compulsory_bytes(problem),
                 .flops = (problem->rules.is_complex ? 8 : 2) * problem->matrix.entries *
                          problem->vectors},
    };
}

/* It begins with the strategy asked for, unless that was `auto`. */
static short_text variant_of(const ferry_spmv_report *plan)
{
    if (!strcmp(plan->strategy, "auto") ||
        !strncmp(plan->variant, plan->strategy, strlen(plan->strategy)))
        return format_text("%s", plan->variant);
    return format_text("%s/%s", plan->strategy, plan->variant);
}

static bool has_costs(const spmv_settings *settings, const spmv_row *row)
{
    return settings->reports_plan && row->plan && row->result.verified;
}

static json_t *describe_plan(const spmv_row *row)
{
    return json_pack("{s:s, s:s, s:f, s:I}", "variant", row->plan->variant, "description",
                     row->plan->description, "seconds", row->plan->seconds, "bytes",
                     (json_int_t)row->plan->bytes);
}

static json_t *describe_phases(const spmv_row *row)
{
    return json_pack("{s:f, s:f, s:f}", "plan", row->plan->seconds, "product", row->product_seconds,
                     "fix_up", row->fix_up_seconds);
}

static json_t *describe_row(const spmv_settings *settings, const spmv_row *row)
{
    const spmv_problem *p = row->problem;
    const ferry_csr *a = &p->matrix;
    return json_pack(
        "{s:o, s:I, s:I, s:I, s:s, s:i, s:s, s:o*, s:s*, s:f, s:o*, s:f, s:o*, s:s, s:s, s:o*, "
        "s:o*}",
        "source", describe_text(p->source), "rows", (json_int_t)p->all_rows, "cols",
        (json_int_t)a->cols, "nnz", (json_int_t)p->all_entries, "type",
        ferry_type_name(a->value_type), "offset_bits", a->offset_type == FERRY_I64 ? 64 : 32,
        "operation", spmv_operation_name(p->inputs.operation), "vectors",
        p->inputs.vectors ? json_integer(p->vectors) : NULL, "order",
        p->inputs.vectors ? spmv_order_name(p->inputs.order) : NULL, "alpha", p->rules.alpha.re,
        "alpha_imag", p->rules.is_complex ? json_real(p->rules.alpha.im) : NULL, "beta",
        p->rules.beta.re, "beta_imag", p->rules.is_complex ? json_real(p->rules.beta.im) : NULL,
        "strategy", row->strategy, "verify", p->inputs.checks_on_device ? "device" : "host", "plan",
        has_costs(settings, row) ? describe_plan(row) : NULL, "phases",
        has_costs(settings, row) ? describe_phases(row) : NULL);
}

static ferry_status hand_over(harness *h, const spmv_settings *settings, spmv_row *row,
                              __typeof__(report_trial) *take)
{
    trial copy = row->what, *what = &copy;
    if (has_costs(settings, row)) {
        short_text time = format_seconds_in_prose(row->plan->seconds);
        short_text bytes = format_bytes((double)row->plan->bytes);
        what->note = format_text("%s; plan %s, %s", what->note.text, time.text, bytes.text);
        what->caption = *row->plan->description ? row->plan->description : NULL;
    }
    what->details = describe_row(settings, row);
    return take(h, row->on, what, &row->result);
}

ferry_status spmv_report_row(harness *h, const spmv_settings *settings, spmv_row *row)
{
    FERRY_TRY(check_worth_reporting(&row->result));
    if (row->plan) {
        row->what.variant = variant_of(row->plan);
        row->what.traffic = traffic_of(row);
    }
    if (settings->wants_csv ||
        (spmv_compares_strategies(settings) && !h->prints_json && !is_survey(h))) {
        FERRY_TRY(row->reason_skipped ? record_skipped(h, row->on, &row->what, row->reason_skipped)
                                      : hand_over(h, settings, row, record_trial));
        FERRY_TRY(settings->wants_csv ? spmv_print_csv_row(row)
                                      : spmv_print_comparison_row(h, row));
        return check_ranks();
    }
    if (!row->reason_skipped)
        return hand_over(h, settings, row, report_trial);
    print_warning("spmv %s on %s: skipped %s: %s", row->what.name, row->on->device->name,
                  row->strategy, row->reason_skipped);
    return record_skipped(h, row->on, &row->what, row->reason_skipped);
}
