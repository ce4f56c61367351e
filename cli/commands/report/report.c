#include "report.h"

#include "harness/files/claims.h"
#include "page.h"
#include "platforms.h"
#include "results/output.h"
#include "terminal/help.h"

static const flag flags[] = {
    {"output", 'o', "FILE", "The page to write, or - for standard output"},
    {0},
};

const command_syntax report_syntax = {
    .name = "report",
    .operands = "RESULTS... -o FILE.html",
    .summary = "Make one page of charts and tables from result files",
    .description = "The page is one HTML file, and needs no network. Files from several machines\n"
                   "are shown side by side. Each may be compressed, or - for standard input.\n",
    .examples = "  ferry survey --results node.json\n"
                "  ferry report node.json -o node.html\n"
                "  ferry report old-node.json new-node.json -o both.html\n",
    .flags = flags,
};

static ferry_status write_report(const saved_files *files, const char *path)
{
    collection all;
    ferry_status status = collect_results(files, &all);
    if (status == FERRY_OK)
        status = saved_write_output(path, write_page, &all);
    free_collection(&all);
    return status;
}

ferry_status report_command(int argc, char **argv)
{
    arguments given;
    FERRY_TRY(parse_arguments(&report_syntax, NULL, argc, argv, &given));
    if (flag_text(&given, "help"))
        return print_command_help(&given);
    const char *path = flag_text(&given, "output");
    if (!path || !*path)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "name the page with -o FILE.html; see 'ferry report --help'");
    FERRY_TRY(
        check_sole_output("--output", path, KIND_REPORT, given.operands, given.operand_count));
    saved_files files;
    ferry_status status = saved_read_files(given.operands, given.operand_count, &files);
    if (status == FERRY_OK)
        status = write_report(&files, path);
    saved_free_files(&files);
    return status;
}
