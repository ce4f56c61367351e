#include "export.h"

#include "harness/files/claims.h"
#include "results/csv.h"
#include "results/job.h"
#include "results/output.h"
#include "results/saved.h"
#include "terminal/help.h"

static const flag flags[] = {
    {"output", 'o', "FILE", "Write to this file instead of standard output"},
    {0},
};

const command_syntax export_syntax = {
    .name = "export",
    .operands = "RESULTS...",
    .summary = "Turn result files into CSV",
    .description = "RESULTS is what --json or --results wrote, perhaps compressed, or - for\n"
                   "standard input. Each result becomes a row, and a figure that it lacks is an\n"
                   "empty field.\n",
    .examples = "  ferry export survey.json -o survey.csv\n"
                "  ferry stream --json | ferry export -\n",
    .flags = flags,
};

static const char heading[] =
    "file,host,date,workload,case,device,model,variant,job,check,noisy,runs,min_seconds,"
    "lower_quartile_seconds,median_seconds,upper_quartile_seconds,max_seconds,bytes,flops,"
    "bytes_per_second,flops_per_second,share_of_ceiling,ranks,fastest_rank_seconds,"
    "slowest_rank_seconds,slowest_rank,slowest_host,note,level,moved_bytes,"
    "ceiling_bytes_per_second,share_of_roofline\n";

static void write_text(FILE *file, const char *text)
{
    write_csv_text(file, text);
    putc(',', file);
}

static void write_count(FILE *file, bool is_known, double count)
{
    if (is_known)
        fprintf(file, "%.0f", count);
    putc(',', file);
}

static void write_real(FILE *file, bool is_known, double real)
{
    if (is_known)
        fprintf(file, "%.9g", real);
    putc(',', file);
}

static void write_speed(FILE *file, const saved_result *r)
{
    bool is_timed = r->check <= SAVED_UNCHECKED, has_quartiles = r->seconds.upper_quartile > 0;
    write_count(file, r->runs > 0, r->runs);
    write_real(file, is_timed, r->seconds.min);
    write_real(file, has_quartiles, r->seconds.lower_quartile);
    write_real(file, is_timed, r->seconds.median);
    write_real(file, has_quartiles, r->seconds.upper_quartile);
    write_real(file, is_timed, r->seconds.max);
    write_count(file, r->check != SAVED_SKIPPED, r->bytes);
    write_count(file, r->check != SAVED_SKIPPED, r->flops);
    write_real(file, saved_has_speed(r) && has_bandwidth(r->workload, r->bytes, r->flops),
               saved_bandwidth(r));
    write_real(file, saved_has_speed(r), saved_rate(r, r->flops));
    case_limits of = saved_limits(r, r->on);
    write_real(file, saved_has_speed(r) && of.ceiling > 0,
               share_of_ceiling(&of, r->seconds.median));
}

static void write_limits(FILE *file, const saved_result *r)
{
    case_limits of = saved_has_speed(r) ? saved_limits(r, r->on) : (case_limits){0};
    write_text(file, of.ceiling > 0 ? of.level : "");
    write_count(file, of.ceiling > 0, of.moved_bytes);
    write_real(file, of.ceiling > 0, of.ceiling);
    if (of.ceiling > 0 || of.peak > 0)
        fprintf(file, "%.9g", share_of_roofline(&of, r->seconds.median));
}

static void write_row(FILE *file, const saved_document *document, const saved_result *r)
{
    short_text job = saved_describe_job(r);
    const char *texts[] = {document->path, document->host, document->date, r->workload, r->name,
                           r->device,      r->on->model,   r->variant,     job.text};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        write_text(file, texts[k]);
    fprintf(file, "%s,%s,", saved_check_name(r->check), r->is_noisy ? "true" : "false");
    write_speed(file, r);
    bool has_slowest = r->ranks.slowest_seconds > 0;
    write_count(file, r->ranks.count > 0, r->ranks.count);
    write_real(file, has_slowest, r->ranks.fastest_seconds);
    write_real(file, has_slowest, r->ranks.slowest_seconds);
    write_count(file, has_slowest, r->ranks.slowest_rank);
    write_text(file, r->ranks.slowest_host);
    write_text(file, *r->problem ? r->problem : r->note);
    write_limits(file, r);
    putc('\n', file);
}

static void write_rows(FILE *file, const void *content)
{
    const saved_files *files = content;
    fputs(heading, file);
    for (const saved_document *d = files->documents; d < files->documents + files->count; d++)
        for (size_t k = 0; k < d->result_count; k++)
            write_row(file, d, &d->results[k]);
}

ferry_status export_command(int argc, char **argv)
{
    arguments given;
    FERRY_TRY(parse_arguments(&export_syntax, NULL, argc, argv, &given));
    if (flag_text(&given, "help"))
        return print_command_help(&given);
    const char *path = flag_text(&given, "output");
    FERRY_TRY(
        check_sole_output("--output", path, KIND_EXPORT, given.operands, given.operand_count));
    saved_files files;
    ferry_status status = saved_read_files(given.operands, given.operand_count, &files);
    if (status == FERRY_OK)
        status = saved_write_output(path ? path : "-", write_rows, &files);
    saved_free_files(&files);
    return status;
}
