#include "comparison.h"

#include "harness/ranks/ranks.h"
#include "harness/run_table.h"
#include "results/csv.h"
#include "terminal/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The last character of "both" and of "ceiling" is for a mark. */
static const table form = {.columns = {{"strategy", 17, ALIGN_LEFT},
                                       {"plan", 9, ALIGN_RIGHT},
                                       {"memory", 8, ALIGN_RIGHT},
                                       {"product", 9, ALIGN_RIGHT},
                                       {"fix-up", 9, ALIGN_RIGHT},
                                       {"both ", 10, ALIGN_RIGHT},
                                       {"GB/s", 6, ALIGN_RIGHT},
                                       {"GFLOP/s", 7, ALIGN_RIGHT},
                                       {"ceiling ", 8, ALIGN_RIGHT},
                                       {"check", 8, ALIGN_LEFT},
                                       {"choice", 0, ALIGN_LEFT}}};

const char *spmv_operation_name(ferry_operation operation)
{
    static const char *const names[] = {"plain", "transpose", "conjugate-transpose"};
    return names[operation];
}

static double flops_rate(const spmv_row *row)
{
    return row->result.median > 0 ? (double)row->what.flops / row->result.median : 0;
}

static void start_table(harness *h, const spmv_row *row)
{
    const spmv_problem *p = row->problem;
    if (h->table.started)
        putchar('\n');
    h->table.started = true;
    short_text rows = format_count(p->all_rows), cols = format_count(p->matrix.cols);
    print_printable(p->name.text);
    printf(" on %s: %s by %s, %s, %s", row->on->device->name, rows.text, cols.text,
           row->what.note.text, ferry_type_name(p->matrix.value_type));
    if (p->inputs.operation != FERRY_NO_TRANSPOSE)
        printf(", %s", spmv_operation_name(p->inputs.operation));
    putchar('\n');
    print_titles(&form);
}

static void print_figures(harness *h, const spmv_row *row)
{
    table_figures all = figures_of(h, &row->what, &row->result);
    short_text plan = format_seconds(row->plan->seconds);
    short_text memory = format_bytes((double)row->plan->bytes);
    short_text product = format_seconds(row->product_seconds);
    short_text fix_up = format_seconds(row->fix_up_seconds), flops = format_rate(flops_rate(row));
    short_text both = format_text("%s%c", all.time.text, all.is_noisy ? '~' : ' ');
    short_text share = format_text("%s%c", all.share.text, all.is_marked ? '*' : ' ');
    const char *variant = strcmp(row->plan->variant, row->strategy) ? row->plan->variant : "";
    const char *description = row->plan->description;
    short_text choice =
        format_text("%s%s%s", variant, *variant && *description ? ": " : "", description);
    if (has_other_ranks())
        choice = format_text("%s%s(%s)", choice.text, *choice.text ? "  " : "",
                             format_spread(&row->result.spread).text);
    PRINT_ROW(&form, row->strategy, plan.text, memory.text, product.text,
              row->has_fix_up ? fix_up.text : "-", both.text, all.speed.text, flops.text,
              share.text, "verified", choice.text);
}

ferry_status spmv_print_comparison_row(harness *h, const spmv_row *row)
{
    clear_progress();
    if (!strcmp(row->strategy, ferry_spmv_strategy_at(0)))
        start_table(h, row);
    if (row->reason_skipped)
        PRINT_ROW(&form, row->strategy, format_text("skipped: %s", row->reason_skipped).text);
    else if (row->result.verified)
        print_figures(h, row);
    else
        PRINT_ROW(&form, row->strategy, "-", "-", "-", "-", "- ", "-", "-", "- ", "FAILED");
    return flush_output();
}

void spmv_print_csv_heading(void)
{
    clear_progress();
    puts("matrix,device,strategy,variant,type,operation,rows,cols,nnz,plan_seconds,plan_bytes,"
         "product_seconds,fix_up_seconds,seconds,bytes_per_second,flops_per_second,check,note");
}

ferry_status spmv_print_csv_row(const spmv_row *row)
{
    const spmv_problem *p = row->problem;
    clear_progress();
    write_csv_text(stdout, p->name.text);
    printf(",%s,%s,", row->on->device->name, row->strategy);
    write_csv_text(stdout, row->what.variant.text);
    printf(",%s,%s,%" PRId64 ",%" PRId64 ",%" PRId64 ",", ferry_type_name(p->matrix.value_type),
           spmv_operation_name(p->inputs.operation), p->all_rows, p->matrix.cols, p->all_entries);
    if (row->result.verified) {
        printf("%.6g,%zu,%.6g,%.6g,%.6g,%.6g,%.6g,verified,", row->plan->seconds, row->plan->bytes,
               row->product_seconds, row->fix_up_seconds, row->result.median,
               bandwidth_of(&row->what, &row->result), flops_rate(row));
        write_csv_text(stdout, row->plan->description);
    } else {
        printf(",,,,,,,%s,", row->reason_skipped ? "skipped" : "failed");
        write_csv_text(stdout,
                       row->reason_skipped ? row->reason_skipped : row->result.problem.text);
    }
    putchar('\n');
    return flush_output();
}
