#include "flags.h"

#include "block_file.h"

#include <string.h>

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { STANDARD_DATASET = 2, UPSTREAM_FLUSH_KB = 32770 };

const flag polybench_flags[] = {
    {"dataset", 0, "NAME", "mini, small, standard (the default), large or extralarge"},
    {"sizes", 0, "TREE", "The sizes and definitions of upstream's cpu (default) or gpu tree"},
    {"set", 0, "SIZES", "Sizes in place of the dataset's, such as NI=100,NJ=50"},
    {"variant", 0, "NAME", "reference, naive, tuned (the default) or all"},
    {"type", 0, "TYPE", "f32 or f64 (the default); the integer benchmarks ignore it"},
    {"replay", 0, "WHEN", "Replay a graph: auto (tuned, if that is faster), always or never"},
    {"input", 0, "KIND", "conditioned (the default), or upstream's stock"},
    {"load", 0, "FILE", "Take the sizes and inputs from a file"},
    {"save", 0, "FILE", "Write the inputs and outputs, from the first verified row"},
    {"check", 0, "KIND", "auto (the default), reference, quick or none"},
    {"threshold", 0, "PERCENT", "Compare with the reference by upstream's rule"},
    {"dump", 0, NULL, "Print the outputs on standard error, in upstream's format"},
    {"time", 0, NULL, "Print only each row's seconds"},
    {"cycles", 0, NULL, "Print only each row's ticks of the x86 time-stamp counter"},
    {"flush-cache", 0, "[KB]", "Read so much device memory before each run (default: 32770)"},
    {0},
};

/* Leaves `*choice` alone if the flag was not given. */
static ferry_status flag_choice(const arguments *given, const char *name,
                                const char *const *choices, int *choice)
{
    const char *text = flag_text(given, name);
    if (!text)
        return FERRY_OK;
    short_text listed = {""};
    for (*choice = 0; choices[*choice]; ++*choice) {
        if (!strcmp(text, choices[*choice]))
            return FERRY_OK;
        const char *joint = !*choice ? "" : choices[*choice + 1] ? ", " : " or ";
        listed = format_text("%s%s%s", listed.text, joint, choices[*choice]);
    }
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--%s is '%s', not %s", name, text, listed.text);
}

static ferry_status refuse_together(const arguments *given, const char *name,
                                    const char *const *others)
{
    for (; *others && flag_text(given, name); others++)
        if (flag_text(given, *others))
            return ferry_fail(FERRY_ERROR_ARGUMENT, "--%s cannot go with --%s", name, *others);
    return FERRY_OK;
}

static ferry_status set_size(polybench_request *request, const char *item, size_t length)
{
    size_t name_length = strcspn(item, "=,");
    int64_t value =
        name_length < length ? parse_size(item + name_length + 1, length - name_length - 1) : 0;
    if (!value)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "--set needs NAME=N with N from 1 to %d, not '%.*s'", LARGEST_SIZE,
                          (int)length, item);
    bool is_known = false;
    for (problem *p = request->problems; p < request->problems + request->problem_count; p++) {
        int s = find_size(p->benchmark, item, name_length);
        if (s >= 0)
            p->sizes[s] = value;
        is_known |= s >= 0;
    }
    if (is_known)
        return FERRY_OK;
    short_text sizes = format_sizes(request->problems);
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--set: there is no size '%.*s'; %s has %s",
                      (int)name_length, item, request->problems->benchmark->name, sizes.text);
}

static void add_problem(polybench_request *request, problem p)
{
    for (int k = 0; k < request->problem_count; k++)
        if (request->problems[k].benchmark == p.benchmark)
            return;
    request->problems[request->problem_count++] = p;
}

static ferry_status choose_problems(const arguments *given, ferry_type type, bool wants_gpu_tree,
                                    polybench_request *request)
{
    int dataset = STANDARD_DATASET, input = INPUT_CONDITIONED;
    FERRY_TRY(flag_choice(given, "dataset",
                          CHOICES("mini", "small", "standard", "large", "extralarge"), &dataset));
    FERRY_TRY(flag_choice(given, "input", CHOICES("conditioned", "stock"), &input));
    if (!given->operand_count)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "name a benchmark, or all; see 'ferry polybench --help'");
    for (int k = 0; k < given->operand_count; k++) {
        const char *name = given->operands[k];
        bool is_all = !strcmp(name, "all");
        if (!is_all && !benchmark_named(name, type))
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "unknown benchmark '%s'; see 'ferry polybench --help'", name);
        request->is_all |= is_all;
        const benchmark *b;
        for (int index = 0; (b = benchmark_at(index, type)); index++)
            if (is_all || !strcmp(name, b->name))
                add_problem(request, problem_of(b, wants_gpu_tree, dataset));
    }
    for (int k = 0; k < request->problem_count; k++)
        request->problems[k].input = (input_kind)input;
    for (const char *item = flag_text(given, "set"); item;) {
        size_t length = strcspn(item, ",");
        FERRY_TRY(set_size(request, item, length));
        item = item[length] ? item + length + 1 : NULL;
    }
    return FERRY_OK;
}

static ferry_status load(const arguments *given, const harness *h, ferry_type type,
                         bool wants_gpu_tree, polybench_request *request)
{
    const char *path = flag_text(given, "load");
    problem *p = request->problems;
    request->problem_count = 1;
    FERRY_TRY(load_problem(path, type, h->host.memory_bytes, p));
    p->is_gpu_tree |= wants_gpu_tree && is_in_gpu_tree(p->benchmark);
    for (int k = 0; k < given->operand_count; k++)
        if (strcmp(given->operands[k], p->benchmark->name) != 0)
            return ferry_fail(FERRY_ERROR_FILE, "%s:1: the file is for %s, not %s", path,
                              p->benchmark->name, given->operands[k]);
    return FERRY_OK;
}

static ferry_status read_check(const arguments *given, check_rule *rule)
{
    int kind = CHECK_AUTO;
    FERRY_TRY(flag_choice(given, "check", CHOICES("auto", "reference", "quick", "none"), &kind));
    FERRY_TRY(flag_real(given, "threshold", &rule->percent));
    rule->kind = (check_kind)kind;
    rule->by_percent = flag_text(given, "threshold");
    if (rule->percent < 0 || rule->percent >= 100)
        return ferry_fail(
            FERRY_ERROR_ARGUMENT,
            "--threshold must be at least 0, and below the 100 that zeros would pass");
    if (rule->by_percent && (kind == CHECK_QUICK || kind == CHECK_NONE))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--threshold needs --check reference");
    return FERRY_OK;
}

static ferry_status read_output(const arguments *given, polybench_request *request)
{
    FERRY_TRY(refuse_together(given, "time", CHOICES("cycles", "json")));
    FERRY_TRY(refuse_together(given, "cycles", CHOICES("json")));
    if (flag_text(given, "time"))
        request->prints = PRINT_SECONDS;
    if (flag_text(given, "cycles"))
        request->prints = PRINT_CYCLES;
    request->dumps = flag_text(given, "dump");
    request->save_path = flag_text(given, "save");
    if (request->save_path && !strcmp(request->save_path, "-") && flag_text(given, "json"))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--save - and --json both need standard output");
    return FERRY_OK;
}

ferry_status read_polybench_request(const arguments *given, const harness *h,
                                    polybench_request *request)
{
    int is_double = true, wants_gpu_tree = false, replay = REPLAY_AUTO;
    request->variant = VARIANT_TUNED;
    FERRY_TRY(flag_choice(given, "variant", CHOICES("reference", "naive", "tuned", "all"),
                          &request->variant));
    FERRY_TRY(flag_choice(given, "type", CHOICES("f32", "f64"), &is_double));
    FERRY_TRY(flag_choice(given, "sizes", CHOICES("cpu", "gpu"), &wants_gpu_tree));
    FERRY_TRY(flag_choice(given, "replay", CHOICES("auto", "always", "never"), &replay));
    request->replay = (replay_rule)replay;
    FERRY_TRY(read_check(given, &request->rule));
    FERRY_TRY(read_output(given, request));
    FERRY_TRY(refuse_together(given, "load", CHOICES("dataset", "set", "input")));

    const char *flush = flag_text(given, "flush-cache");
    int64_t kilobytes = flush ? UPSTREAM_FLUSH_KB : 0;
    if (flush && *flush)
        FERRY_TRY(flag_integer(given, "flush-cache", 0, INT32_MAX, &kilobytes));
    request->flush_bytes = kilobytes * 1024;

    ferry_type type = is_double ? FERRY_F64 : FERRY_F32;
    if (flag_text(given, "load"))
        return load(given, h, type, wants_gpu_tree, request);
    FERRY_TRY(choose_problems(given, type, wants_gpu_tree, request));
    if (request->save_path && request->problem_count > 1)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--save takes one benchmark");
    return FERRY_OK;
}
