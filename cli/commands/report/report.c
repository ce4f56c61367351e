#include "report.h"

#include "harness/files/claims.h"
#include "page.h"
#include "results/collection.h"
#include "results/fleet/fleet.h"
#include "results/output.h"
#include "results/verdict.h"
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
                   "are shown side by side, and from three on as a fleet, with the worst first.\n"
                   "Each may be compressed, or - for standard input.\n",
    .examples = "  ferry survey --results node.json\n"
                "  ferry report node.json -o node.html\n"
                "  ferry report old-node.json new-node.json -o both.html\n"
                "  ferry report nodes/*.json -o fleet.html\n",
    .flags = flags,
};

/* The worst nodes' files, as long as a browser can take their rows. They share the fleet's data. */
static saved_files files_of_worst(const fleet *nodes, saved_document *room)
{
    enum { MOST_RESULTS_OF_A_FLEET = 5000 };
    const collection *all = nodes->all;
    saved_files worst = {room, 0};
    size_t results = 0;
    for (size_t k = 0; k < nodes->node_count && results < MOST_RESULTS_OF_A_FLEET; k++) {
        for (size_t file = 0; file < all->files->count; file++) {
            if (all->site_of_file[file] != nodes->worst_first[k]->at)
                continue;
            room[worst.count++] = all->files->documents[file];
            results += all->files->documents[file].result_count;
        }
    }
    return worst;
}

static ferry_status write_fleet(const fleet *nodes, const char *path)
{
    saved_document *room = calloc(nodes->all->files->count, sizeof *room);
    if (!room)
        return out_of_host_memory();
    saved_files worst = files_of_worst(nodes, room);
    collection shown;
    ferry_status status = collect_results(&worst, &shown);
    shown.fleet = nodes;
    if (status == FERRY_OK)
        status = saved_write_output(path, write_page, &shown);
    free_collection(&shown);
    free(room);
    return status;
}

static ferry_status write_report(const saved_files *files, const char *path)
{
    collection all;
    fleet nodes = {&all, .threshold = DEFAULT_THRESHOLD_PERCENT / 100.0};
    ferry_status status = collect_results(files, &all);
    bool is_fleet = files->count >= FEWEST_FILES_OF_A_FLEET && all.site_count > 1;
    if (status == FERRY_OK && is_fleet)
        status = judge_fleet(&nodes);
    if (status == FERRY_OK)
        status = is_fleet ? write_fleet(&nodes, path) : saved_write_output(path, write_page, &all);
    free_fleet(&nodes);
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
