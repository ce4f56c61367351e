#include "action.h"

#include "batch.h"
#include "harness/files/claims.h"
#include "harness/files/matrix_source.h"
#include "harness/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const flag flags[] = {
    {"format", 'f', "FORMAT", FORMAT_HELP},
    {"to", 't', "FORMAT", "Write mtx, csr, bin or bin2, whatever the ending"},
    {"big-endian", 0, NULL, "Write bin2 with the most significant byte first"},
    {0},
};

const command_syntax convert_syntax = {
    .name = "matrix convert",
    .operands = "IN... OUT",
    .summary = "Convert a matrix to another format, or many into a folder",
    .description =
        "OUT ends in .mtx, .csr, .bin or .bin2, which .gz, .xz, .zst or .bz2 may follow, or is -\n"
        "for standard output. It may replace only a matrix of the same format that is no input,\n"
        "and does so once the new one is complete.\n\n"
        "With several INs, or a folder of matrix files, OUT is a folder. There --to gives the\n"
        "ending, such as mtx.gz; the default is bin2.\n",
    .examples = "  ferry matrix convert bcsstk13.tar.gz bcsstk13.bin2\n"
                "  ferry matrix convert a.mtx b.mtx.gz converted/\n"
                "  ferry matrix convert downloads converted --to csr.zst\n",
    .flags = flags,
};

const command_syntax generate_syntax = {
    .name = "matrix generate",
    .operands = "SPEC OUT",
    .summary = "Write a synthetic matrix to a file",
    .description =
        "SPEC is gen: and one of those below, where G is the side of a grid; gen: may be left "
        "out.\n"
        "After the first four, :banded or :random renumbers the nodes. After a stencil, :spd or\n"
        ":rspd makes it positive definite. OUT is as for 'ferry matrix convert'.\n\n"
        "Generators:\n"
        "  tetrahedra:G      An unstructured mesh on G^3 points\n"
        "  elasticity:G      The same with three unknowns a node\n"
        "  saddle:G          Stokes flow on that mesh\n"
        "  triangles:G       An unstructured mesh on G^2 points\n"
        "  coarse:G          A multigrid coarse operator with G^3 rows\n"
        "  roads:G           Roads between G^2 junctions\n"
        "  lp:R              A linear programme of R rows and 250 R columns\n"
        "  circuit:N         A circuit of N nodes, with supply nets\n"
        "  web:N             Links between N pages\n"
        "  tiled:COUNT:FILE  A file's matrix COUNT times along the diagonal\n"
        "  stencil27:G       A 27-point stencil\n"
        "  stencil7:G        A 7-point stencil\n"
        "  mesh:G            A grid of 3 x 3 blocks with random links\n"
        "  banded:S          2^S rows, with random columns near the diagonal\n"
        "  random:S          2^S rows, with random columns\n"
        "  rmat:S            An R-MAT graph with 2^S rows\n",
    .examples = "  ferry matrix generate gen:stencil27:100 stencil.mtx.zst\n"
                "  ferry matrix generate tetrahedra:100:banded mesh.bin2\n"
                "  ferry matrix generate rmat:20 graph.bin2\n",
    .flags = flags + 1,
};

typedef struct {
    const char *input_format;
    size_t memory_limit;
    ferry_matrix_write_options output;
    bool makes_folders;
} settings;

static ferry_status read_settings(const arguments *given, settings *how)
{
    machine host = {0};
    ferry_status status = inspect_machine(&host);
    *how = (settings){.input_format = flag_text(given, "format"),
                      .memory_limit = host.memory_bytes,
                      .output.format = flag_text(given, "to"),
                      .output.is_big_endian = flag_text(given, "big-endian")};
    return status;
}

static bool is_default_x(const double *x, ferry_index count)
{
    for (ferry_index j = 0; x && j < count; j++)
        if (x[j] != default_x(j))
            return false;
    return true;
}

static ferry_status convert(const char *source, const char *target, settings how)
{
    const char *format;
    FERRY_TRY(ferry_matrix_output_format(target, &how.output, &format));
    ferry_matrix matrix;
    FERRY_TRY(load_matrix(source, how.input_format, 0, 1, (matrix_limit){.bytes = how.memory_limit},
                          &matrix));
    if (!strcmp(target, "-"))
        clear_progress();
    else
        show_progress("writing %s", target);
    ferry_status status = how.makes_folders ? make_folders_for(target) : FERRY_OK;
    if (status == FERRY_OK)
        status = ferry_matrix_write(target, &how.output, &matrix);
    clear_progress();
    if (status == FERRY_OK && strcmp(format, "csr") != 0 && !is_default_x(matrix.x, matrix.cols))
        print_warning("%s: its vector x is left out, since only csr holds one", source);
    ferry_matrix_free(&matrix);
    return status;
}

static ferry_status convert_one(const char *source, const char *target, settings how)
{
    const char *format;
    FERRY_TRY(ferry_matrix_output_format(target, &how.output, &format));
    FERRY_TRY(check_sole_output("the output", target, kind_of_format(format), &source, 1));
    return convert(source, target, how);
}

static ferry_status convert_batch(const batch *plan, settings how, int *exit_status)
{
    size_t failures = 0;
    for (const conversion *item = plan->items; item < plan->items + plan->count; item++) {
        ferry_status status = convert(item->source, item->target, how);
        note_bad_matrix(status, exit_status);
        failures += status != FERRY_OK;
        if (status != FERRY_OK)
            continue;
        print_printable(item->target);
        putchar('\n');
    }
    if (failures)
        print_error_message("%zu of %zu not converted", failures, plan->count);
    return flush_output();
}

static ferry_status convert_into_folder(const arguments *given, settings how, int *exit_status)
{
    batch plan = {.folder = given->operands[given->operand_count - 1],
                  .ending = how.output.format ? how.output.format : "bin2"};
    bool is_file = access(plan.folder, F_OK) == 0 || names_matrix_file(plan.folder);
    if (!*plan.folder || !strcmp(plan.folder, "-") || (is_file && !is_folder(plan.folder)))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "several matrices need a folder to go into, and '%s' is not one",
                          plan.folder);
    how.output.format = NULL;
    how.makes_folders = true;
    const char *format;
    short_text sample = format_text("NAME.%s", plan.ending);
    if (strchr(plan.ending, '/'))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--to takes an ending, not '%s'", plan.ending);
    if (ferry_matrix_output_format(sample.text, &how.output, &format) != FERRY_OK)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--to would give %s", ferry_error());
    plan.kind = kind_of_format(format);

    ferry_status status = plan_batch(&plan, given->operands, given->operand_count - 1);
    if (status == FERRY_OK)
        status = convert_batch(&plan, how, exit_status);
    free_batch(&plan);
    return status;
}

ferry_status run_convert(const arguments *given, int *exit_status)
{
    if (given->operand_count < 2)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "give IN and OUT; see 'ferry matrix convert --help'");
    settings how;
    FERRY_TRY(read_settings(given, &how));
    const char *source = given->operands[0], *target = given->operands[1];
    if (given->operand_count > 2 || is_folder(source) || is_folder(target) ||
        has_ending(target, "/"))
        return convert_into_folder(given, how, exit_status);
    return convert_one(source, target, how);
}

ferry_status run_generate(const arguments *given, int *exit_status)
{
    (void)exit_status;
    if (given->operand_count != 2)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "give SPEC and OUT; see 'ferry matrix generate --help'");
    settings how;
    FERRY_TRY(read_settings(given, &how));
    const char *spec = given->operands[0];
    char *name;
    if (asprintf(&name, "%s%s", is_generator(spec) ? "" : "gen:", spec) < 0)
        return out_of_host_memory();
    ferry_status status = convert_one(name, given->operands[1], how);
    free(name);
    return status;
}
