#include "compare.h"

#include "document.h"
#include "help.h"
#include "listing.h"
#include "terminal.h"

#include <math.h>
#include <stdlib.h>

static const flag flags[] = {
    {"threshold", 0, "PERCENT", "The largest slowdown to accept (default 10)"},
    {"json", 0, NULL, "Print one JSON document instead of a table"},
    {0},
};

const command_syntax compare_syntax = {
    .name = "compare",
    .operands = "OLD NEW",
    .summary = "Find what got slower between two result files",
    .description =
        "Cases match by workload, name, device, sizes and type. The exit status is 1 only if\n"
        "one is slower by more than both the threshold and the noise of its runs. Cases that\n"
        "are missing, new or unverified are listed, and so is what differs between the\n"
        "machines. One file may be -, for standard input.\n",
    .examples = "  ferry compare march.json april.json\n"
                "  ferry survey --json | ferry compare baseline.json - --threshold 5\n",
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

/* Either would let a job in CI pass without having looked. */
static void warn_of_gaps(const matching *found)
{
    for (const saved_document *each = found->before; each <= found->after; each++)
        if (each->is_interrupted)
            print_warning("%s is from a run that was interrupted", each->path);
    for (size_t k = 0; k < found->pair_count; k++)
        if (found->pairs[k].before && found->pairs[k].after)
            return;
    print_warning("%s and %s have no case in common", found->before->path, found->after->path);
}

static ferry_status compare_files(const saved_files *files, double threshold, bool wants_json,
                                  int *exit_status)
{
    matching found = {
        .before = &files->documents[0], .after = &files->documents[1], .threshold = threshold};
    ferry_status status = match_cases(&found);
    if (status == FERRY_OK)
        status = wants_json ? print_comparison_json(&found) : print_comparison_table(&found);
    if (status == FERRY_OK)
        warn_of_gaps(&found);
    if (found.counts[VERDICT_SLOWER])
        *exit_status = EXIT_FAILURE;
    free(found.pairs);
    return status;
}

ferry_status compare_command(int argc, char **argv, int *exit_status)
{
    arguments given;
    FERRY_TRY(parse_arguments(&compare_syntax, NULL, argc, argv, &given));
    if (flag_text(&given, "help"))
        return print_command_help(&given);
    if (given.operand_count != 2)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "give two result files, OLD and NEW; see 'ferry compare --help'");
    double threshold;
    FERRY_TRY(read_threshold(&given, &threshold));
    saved_files files;
    ferry_status status = saved_read_files(given.operands, given.operand_count, &files);
    if (status == FERRY_OK)
        status = compare_files(&files, threshold, flag_text(&given, "json"), exit_status);
    saved_free_files(&files);
    return status;
}
