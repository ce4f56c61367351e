#include "flags.h"

#include "harness/machine.h"
#include "harness/ranks/ranks.h"
#include <ferry/type.h>

#include <stdlib.h>
#include <string.h>

enum { WIDEST_GROUP = 64, MOST_COMPUTE_UNITS = 1 << 16, MOST_VECTORS = 1 << 16 };

const flag spmv_flags[] = {
    {"strategy", 0, "NAME", "auto (default), Ferry's or spmv-acc's name, or all to compare"},
    {"type", 0, "TYPE", "f32, f64, c32 or c64 (default: f64, or c64 for a complex file)"},
    {"real-parts", 0, NULL, "Drop the imaginary parts of a complex file"},
    {"transpose", 0, NULL, "Multiply by the transpose of A"},
    {"conjugate-transpose", 0, NULL, "Multiply by its conjugate transpose"},
    {"alpha", 0, "NUMBER", "Default 1; a complex one is written 2-0.5i"},
    {"beta", 0, "NUMBER", "Default 0, which never reads y"},
    {"vectors", 0, "K", "Multiply K vectors at once; a file holds one after the other"},
    {"order", 0, "ORDER", "Store them by rows (the default) or by columns"},
    {"format", 'f', "NAME", "mtx, rb, csr, bin or bin2 (default: by the file's ending)"},
    {"x", 0, "FILE", "One number a line (default: x[j] = 1 + (j mod 7)/8)"},
    {"y", 0, "FILE", "The y to start from (default: zeros)"},
    {"output", 0, "FILE", "Write y after one product, from the first verified row"},
    {"verify", 0, "WHERE", "host (the default), or device to check by a plain kernel"},
    {"wide-offsets", 0, NULL, "Use 64-bit row offsets even where 32 bits would do"},
    {"group-width", 0, "N", "Plan as for warps of N lanes (default: the device's)"},
    {"compute-units", 0, "N", "Plan as for N multiprocessors (default: the device's)"},
    {"csv", 0, NULL, "Print CSV instead of a table"},
    {0},
};

bool spmv_compares_strategies(const spmv_settings *settings)
{
    return !strcmp(settings->strategy, "all");
}

ferry_status spmv_check_strategy(const char **name, bool may_be_all)
{
    const char *own =
        may_be_all && !strcasecmp(*name, "all") ? "all" : ferry_spmv_strategy_named(*name);
    if (own) {
        *name = own;
        return FERRY_OK;
    }
    short_text names = format_text("%s", may_be_all ? "all" : "");
    const char *each;
    for (int index = 0; (each = ferry_spmv_strategy_at(index)); index++)
        names = format_text("%s%s%s", names.text, *names.text ? ", " : "", each);
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--strategy '%s' is not one of %s", *name, names.text);
}

static ferry_status read_type(const char *name, spmv_inputs *inputs)
{
    inputs->has_type = name != NULL;
    if (!name)
        return FERRY_OK;
    for (inputs->type = FERRY_F32; inputs->type <= FERRY_C64; inputs->type++)
        if (!strcmp(name, ferry_type_name(inputs->type)))
            return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--type is '%s', not f32, f64, c32 or c64", name);
}

static bool is_imaginary_unit(const char *text)
{
    return !strcmp(text, "i") || !strcmp(text, "j");
}

/* "2", "0.5i" or "2-0.5i". */
static bool parse_number(const char *text, ferry_c64 *z)
{
    char *end;
    double first = strtod(text, &end);
    if (end == text)
        return false;
    *z = is_imaginary_unit(end) ? ferry_c64_make(0, first) : ferry_c64_make(first, 0);
    if (*end == '+' || *end == '-')
        z->im = strtod(end, &end);
    else if (!*end)
        return true;
    return is_imaginary_unit(end);
}

static ferry_status read_factor(const arguments *given, const char *name, ferry_c64 *factor)
{
    const char *text = flag_text(given, name);
    if (!text || (parse_number(text, factor) && is_finite_number(*factor)))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "--%s needs a finite number such as 1.5 or 2-0.5i, not '%s'", name, text);
}

static ferry_status read_block(const arguments *given, spmv_inputs *inputs)
{
    const char *order = flag_text(given, "order");
    FERRY_TRY(flag_integer(given, "vectors", 1, MOST_VECTORS, &inputs->vectors));
    if (!order)
        return FERRY_OK;
    if (!inputs->vectors)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--order needs --vectors");
    for (inputs->order = FERRY_ROW_MAJOR; inputs->order <= FERRY_COLUMN_MAJOR; inputs->order++)
        if (!strcmp(order, spmv_order_name(inputs->order)))
            return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--order is '%s', not rows or columns", order);
}

static ferry_status read_inputs(const arguments *given, spmv_inputs *inputs)
{
    const char *where = flag_text(given, "verify");
    *inputs = (spmv_inputs){
        .takes_real_parts = flag_text(given, "real-parts"),
        .wants_wide_offsets = flag_text(given, "wide-offsets"),
        .checks_on_device = where && !strcmp(where, "device"),
        .operation = flag_text(given, "conjugate-transpose") ? FERRY_CONJUGATE_TRANSPOSE
                     : flag_text(given, "transpose")         ? FERRY_TRANSPOSE
                                                             : FERRY_NO_TRANSPOSE,
        .alpha = {1, 0},
        .format = flag_text(given, "format"),
        .x_path = flag_text(given, "x"),
        .y_path = flag_text(given, "y"),
    };
    if (where && !inputs->checks_on_device && strcmp(where, "host") != 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--verify is '%s', not host or device", where);
    FERRY_TRY(read_block(given, inputs));
    FERRY_TRY(read_type(flag_text(given, "type"), inputs));
    FERRY_TRY(read_factor(given, "alpha", &inputs->alpha));
    return read_factor(given, "beta", &inputs->beta);
}

static ferry_status read_overrides(const arguments *given, spmv_settings *settings)
{
    int64_t width = 0, units = 0;
    FERRY_TRY(flag_integer(given, "group-width", 1, WIDEST_GROUP, &width));
    FERRY_TRY(flag_integer(given, "compute-units", 1, MOST_COMPUTE_UNITS, &units));
    settings->group_width = (int)width;
    settings->compute_units = (int)units;
    if (width & (width - 1))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--group-width is %d, not a power of two",
                          settings->group_width);
    return FERRY_OK;
}

static bool is_standard_input(const char *path)
{
    return path && !strcmp(path, "-");
}

/* A vector is read once for each matrix. */
static ferry_status check_standard_input(const arguments *given, const spmv_inputs *inputs)
{
    int reads = 0;
    for (int k = 0; k < given->operand_count; k++)
        reads += is_standard_input(given->operands[k]) + is_standard_input(inputs->x_path) +
                 is_standard_input(inputs->y_path);
    if (reads <= 1)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "standard input can be read once, but - stands for %d inputs", reads);
}

static ferry_status check_for_several_ranks(const spmv_inputs *inputs)
{
    const char *refused = inputs->operation != FERRY_NO_TRANSPOSE ? "a transposed product"
                          : inputs->checks_on_device              ? "--verify device"
                          : inputs->vectors                       ? "--vectors"
                          : is_standard_input(inputs->x_path) || is_standard_input(inputs->y_path)
                              ? "a vector from standard input"
                              : NULL;
    if (!refused)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "%s takes one rank, but there are %d", refused,
                      rank_count());
}

ferry_status spmv_read_flags(const arguments *given, spmv_settings *settings)
{
    const char *strategy = flag_text(given, "strategy"), *output = flag_text(given, "output");
    *settings = (spmv_settings){.strategy = strategy ? strategy : "auto",
                                .output_path = output,
                                .wants_csv = flag_text(given, "csv"),
                                .reports_plan = true};
    FERRY_TRY(spmv_check_strategy(&settings->strategy, true));
    FERRY_TRY(read_inputs(given, &settings->inputs));
    FERRY_TRY(read_overrides(given, settings));
    bool wants_json = flag_text(given, "json");
    if (settings->wants_csv && wants_json)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "give --csv or --json, not both");
    if (!given->operand_count)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "spmv needs a matrix: a file, - or a generator "
                                                "such as gen:stencil27:100");
    FERRY_TRY(check_standard_input(given, &settings->inputs));
    if (has_other_ranks())
        FERRY_TRY(check_for_several_ranks(&settings->inputs));
    if (!output)
        return FERRY_OK;
    if (given->operand_count > 1)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--output takes one matrix, but %d were given",
                          given->operand_count);
    if (!strcmp(output, "-") && (wants_json || settings->wants_csv))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--output - and --%s both need standard output",
                          wants_json ? "json" : "csv");
    return FERRY_OK;
}
