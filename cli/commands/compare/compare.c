#include "compare.h"

#include "document.h"
#include "listing.h"
#include "of_fleet.h"
#include "terminal/help.h"
#include "terminal/terminal.h"

#include <math.h>
#include <stdlib.h>

static const flag flags[] = {
    {"threshold", 0, "PERCENT", "The largest slowdown to accept (default 10)"},
    {"allow-missing", 0, NULL, "Accept a NEW, or a node, that lacks some cases or devices"},
    {"json", 0, NULL, "Print one JSON document instead of a table"},
    {0},
};

const command_syntax compare_syntax = {
    .name = "compare",
    .operands = "OLD NEW [MORE...]",
    .summary = "Find what got slower or wrong in two result files, or a fleet",
    .description =
        "Cases match by workload, name, device, sizes and type. The exit status is 1 if one is\n"
        "slower by more than both the threshold and the noise of its runs, if one is unverified\n"
        "in NEW or missing from it, or if none is in common. What differs between the machines\n"
        "is listed too. One file may be -, for standard input.\n\n"
        "Three or more files are a fleet. Each node is compared with the median of those that\n"
        "have the same hardware. The exit status is 1 if one is slow, fails, or lacks devices,\n"
        "threads, memory or cases; those are named.\n",
    .examples = "  ferry compare march.json april.json\n"
                "  ferry survey --json | ferry compare baseline.json - --threshold 5\n"
                "  ferry compare nodes/*.json\n",
    .flags = flags,
};

static ferry_status read_threshold(const arguments *given, double *threshold)
{
    const char *text = flag_text(given, "threshold");
    *threshold = DEFAULT_THRESHOLD_PERCENT / 100.0;
    if (!text)
        return FERRY_OK;
    char *end;
    *threshold = strtod(text, &end) / 100;
    if (end > text && !end[*end == '%'] && isfinite(*threshold) && !signbit(*threshold))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "--threshold needs a percentage of 0 or more, such as 5, not '%s'", text);
}

static void report_count(size_t count, const char *state, const char *path, const char *advice)
{
    short_text number = format_count((int64_t)count);
    if (count)
        print_error_message("%s %s %s %s%s", number.text, count > 1 ? "cases are" : "case is",
                            state, path, advice);
}

/* The log of a job in CI may hold only standard error. */
static void report_gaps(const matching *found)
{
    for (const saved_document *each = found->before; each <= found->after; each++)
        if (each->is_interrupted)
            print_warning("%s is from a run that was interrupted", each->path);
    const char *path = found->after->path;
    if (found->resized_count)
        print_warning("the machine's units or memory changed, so %zu %s by the time for equal work",
                      found->resized_count,
                      found->resized_count > 1 ? "cases of other sizes are compared"
                                               : "case of another size is compared");
    report_count(found->counts[VERDICT_UNVERIFIED], "unverified in", path, "");
    if (!found->common_count)
        print_error_message("%s and %s have no case in common", found->before->path, path);
    else if (!found->allows_missing)
        report_count(found->counts[VERDICT_MISSING], "missing from", path,
                     "; --allow-missing accepts that");
}

static ferry_status compare_files(const saved_files *files, const arguments *given,
                                  double threshold, int *exit_status)
{
    matching found = {.before = &files->documents[0],
                      .after = &files->documents[1],
                      .threshold = threshold,
                      .allows_missing = flag_text(given, "allow-missing")};
    ferry_status status = match_cases(&found);
    if (status == FERRY_OK)
        status = flag_text(given, "json") ? print_comparison_json(&found)
                                          : print_comparison_table(&found);
    if (status == FERRY_OK)
        report_gaps(&found);
    if (!has_passed(&found))
        *exit_status = EXIT_FAILURE;
    free(found.pairs);
    return status;
}

static ferry_status compare_nodes(const saved_files *files, const arguments *given,
                                  double threshold, int *exit_status)
{
    collection all;
    fleet nodes = {&all, threshold, .allows_missing = flag_text(given, "allow-missing")};
    ferry_status status = collect_results(files, &all);
    if (status == FERRY_OK)
        status = judge_fleet(&nodes);
    if (status == FERRY_OK)
        status = flag_text(given, "json") ? print_fleet_json(&nodes) : print_fleet_table(&nodes);
    if (status == FERRY_OK)
        name_outliers(&nodes);
    if (!has_fleet_passed(&nodes))
        *exit_status = EXIT_FAILURE;
    free_fleet(&nodes);
    free_collection(&all);
    return status;
}

ferry_status compare_command(int argc, char **argv, int *exit_status)
{
    arguments given;
    FERRY_TRY(parse_arguments(&compare_syntax, NULL, argc, argv, &given));
    if (flag_text(&given, "help"))
        return print_command_help(&given);
    if (given.operand_count < 2)
        return ferry_fail(
            FERRY_ERROR_ARGUMENT,
            "give two result files, OLD and NEW, or those of a fleet; see 'ferry compare --help'");
    double threshold;
    FERRY_TRY(read_threshold(&given, &threshold));
    saved_files files;
    ferry_status status = saved_read_files(given.operands, given.operand_count, &files);
    if (status == FERRY_OK)
        status = (files.count < FEWEST_FILES_OF_A_FLEET ? compare_files : compare_nodes)(
            &files, &given, threshold, exit_status);
    saved_free_files(&files);
    return status;
}
