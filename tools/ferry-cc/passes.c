#include "passes.h"

#include "dependencies.h"
#include "explain.h"
#include "fast_math.h"
#include "job.h"
#include "narrow.h"
#include "openacc.h"
#include "precompiled.h"
#include "rules.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* They match what GPUs do. */
const char *const default_options[] = {"-ffp-contract=fast", "-fno-math-errno", "-Wno-psabi", NULL};

/* The user's options may override these too. */
static const char *const gcc_vector_options[] = {
    /* At -O2, only loops that need no remainder and no test for overlap would be vectorised. */
    "-ftree-loop-vectorize", "-fvect-cost-model=dynamic",
    /* The default of 10 pairs allows five streams of stores, and 27 make 351. */
    "--param=vect-max-version-for-alias-checks=400",
    /* A branch with arithmetic in it may become a select, as it does for clang and on GPUs. */
    "-fno-trapping-math",
    /* A test of a parameter leaves the loop, even one that loads and stores accumulators. */
    "-funswitch-loops", "--param=max-unswitch-insns=200", NULL};

/* Before version 19, clang's vectoriser can reorder an iteration's accesses to a[2 * i] and
 * a[2 * i + 1], even in plain C. */
static const char *const old_clang_options[] = {"-mllvm", "-enable-interleaved-mem-accesses=0",
                                                NULL};

/* The same room for tests of overlap as gcc's. Version 15 renamed the option. */
static void add_clang_overlap_option(word_list *words, const host_view *host)
{
    add_word(words, "-mllvm");
    add_word(words, major_version_of(host) < 15 ? "-pragma-vectorize-memory-check-threshold=400"
                                                : "-vectorize-memory-check-threshold=400");
}

#define AVX2_OPTIONS "-mavx2", "-mfma", "-mbmi", "-mbmi2"

/* The first pass also holds the launch functions, and speaks for all in warnings. */
typedef enum { BASELINE, AVX2, AVX512, CHECK, OPENACC, RULES, PASS_COUNT } pass;

static const struct {
    const char *name;
    const char *options[16];
} passes[PASS_COUNT] = {
    [BASELINE] = {"baseline", {NULL}},
#ifdef __x86_64__
    [AVX2] = {"avx2", {"-DFERRY_PASS_=_avx2", "-w", AVX2_OPTIONS}},
    [AVX512] = {"avx512",
                {"-DFERRY_PASS_=_avx512", "-w", AVX2_OPTIONS, "-mavx512f", "-mavx512cd",
                 "-mavx512dq", "-mavx512bw", "-mavx512vl", "-mprefer-vector-width=512"}},
#endif
    /* AddressSanitizer's calls at each access go to the check device, not to its library. */
    [CHECK] = {"check",
               {"-DFERRY_PASS_=_check", "-DFERRY_CHECK_PASS_", "-w", "-O0", "-U_FORTIFY_SOURCE",
                "-fno-stack-protector", "-fno-sanitize=thread", "-fsanitize=address",
                "-fno-sanitize-recover=address", "-fno-sanitize-address-use-after-scope"}},
    [OPENACC] = {"openacc", {"-DFERRY_PASS_=_openacc", "-DFERRY_OPENACC_PASS_", "-w"}},
    /* Its object is only read. Without PIC, all that is constant lies in read-only sections. */
    [RULES] = {"rules",
               {"-DFERRY_PASS_=_rules", "-DFERRY_RULES_PASS_", "-w", "-fopenmp-simd", "-O0", "-g0",
                "-U_FORTIFY_SOURCE", "-fno-sanitize=all", "-fno-pic", "-fno-pie"}},
};

/* A call for every access, and nothing else of the sanitizer. */
static const char *const gcc_check_options[] = {
    "--param=asan-instrumentation-with-call-threshold=0", "--param=asan-stack=0",
    "--param=asan-globals=0", NULL};
// clang-format off
static const char *const clang_check_options[] = {
    "-mllvm", "-asan-instrumentation-with-call-threshold=0",
    "-mllvm", "-asan-stack=0",
    "-mllvm", "-asan-globals=0",
    "-mllvm", "-asan-opt=0",
    "-mllvm", "-asan-with-comdat=0", NULL};
// clang-format on

/* How one kernel file is built. */
typedef struct {
    const command *compile;
    const host_view *host;
    const char *symbol;        /* of its text */
    bool is_second_try;        /* of the OpenACC pass, or of the rules */
    bool spares_scans;         /* see FERRY_NO_SCAN_RULE_ in host/rules.h */
    char *objects[PASS_COUNT]; /* NULL for a pass that is left out */
    FILE *listing;             /* where the rules pass writes one, or NULL */
    const word_list *narrow;   /* the options of the narrow passes, if these are they */
} plan;

static plan make_plan(const command *compile, const host_view *host, const char *symbol)
{
    plan made = {.compile = compile, .host = host, .symbol = symbol};
    bool left_out[PASS_COUNT] = {[CHECK] = is_defined_by_options(host, "FERRY_NO_CHECK_DEVICE"),
                                 [OPENACC] =
                                     !has_openacc || host->is_clang ||
                                     is_defined_by_options(host, "FERRY_NO_OPENACC_DEVICE")};
    for (pass each = BASELINE; each < PASS_COUNT; each++) {
        if (passes[each].name && !left_out[each])
            made.objects[each] = formatted("%s.%s.o", compile->output, passes[each].name);
    }
    return made;
}

static void add_pass_options(word_list *words, const plan *build, pass which)
{
    add_all(words, default_options);
    if (!build->host->is_clang)
        add_all(words, gcc_vector_options);
    else if (major_version_of(build->host) < 19)
        add_all(words, old_clang_options);
    if (build->host->is_clang)
        add_clang_overlap_option(words, build->host);
    add_fast_math_options(words, build->host, which == AVX2 || which == AVX512);
    add_words(words, &build->compile->options);
    add_all(words, passes[which].options);
    if (which == CHECK)
        add_all(words, build->host->is_clang ? clang_check_options : gcc_check_options);
    if (which == OPENACC)
        add_openacc_options(words, build->is_second_try);
    if (which == RULES)
        add_rules_options(words, build->host, build->is_second_try);
    if (which == RULES && build->spares_scans)
        add_word(words, "-DFERRY_NO_SCAN_RULE_");
    if (build->narrow) {
        add_words(words, build->narrow);
    } else if (which == BASELINE) {
        char *definition = formatted("-DFERRY_SOURCE_=%s", build->symbol);
        add_word(words, definition);
        if (build->objects[OPENACC])
            add_word(words, openacc_slot_option);
        free(definition);
    }
}

/* A pass's messages are held, so the compiler cannot see where they go. */
static bool wants_colour(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && terminal && strcmp(terminal, "dumb") != 0 &&
           !getenv("NO_COLOR");
}

static job start_pass(const plan *build, pass which)
{
    const command *compile = build->compile;
    word_list words = {0};
    add_words(&words, &compile->compiler);
    if (which == BASELINE && wants_colour())
        add_word(&words, "-fdiagnostics-color=always");
    add_pass_options(&words, build, which);
    add_forced_includes(&words, compile, build->host);
    if (which != RULES)
        add_dependency_options(&words, compile, build->objects[which]);
    if (which == BASELINE && !build->narrow)
        add_words(&words, &compile->first_pass_options);
    FILE *listing = which == RULES && !build->is_second_try ? build->listing : NULL;
    if (listing)
        add_word(&words, listing_option);
    /* Link-time optimisation could inline one instruction set's code into another's. */
    add_all(&words,
            (const char *[]){"-fno-lto", "-c", compile->source, "-o", build->objects[which], NULL});
    return start_job_into(&words, true, listing);
}

static bool finish_first_pass(const plan *build, job running)
{
    text messages;
    bool succeeded = finish_job_silently(running, &messages);
    if (succeeded)
        fputs(messages.data, stderr);
    else
        show_failure_of(build->compile, messages.data);
    free(messages.data);
    return succeeded;
}

static bool finish_openacc_pass(plan build)
{
    if (seal_openacc_object(build.compile, build.objects[OPENACC], false))
        return true;
    build.is_second_try = true;
    return finish_job(start_pass(&build, OPENACC), true) &&
           seal_openacc_object(build.compile, build.objects[OPENACC], true);
}

/* Lines cost debugging information, so only a second try has them. */
static bool finish_rules_pass(plan build, job running, bool show_failure)
{
    text messages;
    bool compiled = finish_job_silently(running, &messages);
    if (!compiled && show_failure && !breaks_scan_rule(messages.data)) {
        free(messages.data);
        build.spares_scans = true;
        compiled = finish_job_silently(start_pass(&build, RULES), &messages);
    }
    if (!compiled && show_failure && !explain_slips(build.compile, messages.data))
        show_broken_rules(messages.data);
    free(messages.data);
    if (!compiled)
        return false;
    if (!show_failure || uses_no_changeable_variable(build.objects[RULES], false))
        return true;
    build.is_second_try = true;
    if (finish_job(start_pass(&build, RULES), true))
        uses_no_changeable_variable(build.objects[RULES], true);
    return false;
}

static bool run_passes(const plan *build)
{
    job jobs[PASS_COUNT];
    for (pass each = BASELINE; each < PASS_COUNT; each++) {
        if (build->objects[each])
            jobs[each] = start_pass(build, each);
    }
    bool succeeded = finish_first_pass(build, jobs[BASELINE]);
    for (pass each = BASELINE + 1; each < RULES; each++) {
        if (build->objects[each])
            succeeded &= finish_job(jobs[each], succeeded);
    }
    succeeded &= finish_rules_pass(*build, jobs[RULES], succeeded);
    if (succeeded && build->objects[CHECK])
        replace_in_file(build->objects[CHECK], "\0__asan_", "\0ferry__", 8);
    return succeeded && (!build->objects[OPENACC] || finish_openacc_pass(*build));
}

/* Repeats the vectorising passes for the kernels that the listing shows to need it. */
static bool run_narrow_passes(const plan *first, word_list *objects)
{
    word_list options = narrow_options_from(first->listing);
    plan build = {.compile = first->compile, .host = first->host, .narrow = &options};
    job jobs[PASS_COUNT];
    if (options.count && !passes[AVX2].name)
        add_word(&options, "-DFERRY_PASS_=_baseline");
    for (pass each = passes[AVX2].name ? AVX2 : BASELINE; options.count && each <= AVX512; each++) {
        if (!passes[each].name)
            continue;
        build.objects[each] =
            formatted("%s.%s.narrow.o", first->compile->output, passes[each].name);
        jobs[each] = start_pass(&build, each);
    }
    bool succeeded = true;
    for (pass each = BASELINE; each <= AVX512; each++) {
        if (!build.objects[each])
            continue;
        succeeded &= finish_job(jobs[each], succeeded);
        add_word(objects, build.objects[each]);
        free(build.objects[each]);
    }
    free_words(&options);
    return succeeded;
}

bool compile_passes(const command *compile, const host_view *host, const char *symbol,
                    word_list *objects)
{
    plan build = make_plan(compile, host, symbol);
    build.listing = open_listing(host);
    bool succeeded = run_passes(&build);
    unlink(build.objects[RULES]);
    for (pass each = BASELINE; each < PASS_COUNT; each++) {
        if (build.objects[each] && each != RULES)
            add_word(objects, build.objects[each]);
        free(build.objects[each]);
    }
    if (build.listing) {
        succeeded = succeeded && run_narrow_passes(&build, objects);
        fclose(build.listing);
    }
    return succeeded;
}

static plan plan_rules_alone(const command *compile, const host_view *host)
{
    return (plan){.compile = compile,
                  .host = host,
                  .objects = {[RULES] = formatted("%s.%s.o", compile->output, passes[RULES].name)}};
}

bool obeys_rules(const command *compile, const host_view *host, word_list *narrow)
{
    plan build = plan_rules_alone(compile, host);
    build.listing = open_listing(host);
    bool obeys = finish_rules_pass(build, start_pass(&build, RULES), true);
    *narrow = obeys && build.listing ? narrow_options_from(build.listing) : (word_list){0};
    if (build.listing)
        fclose(build.listing);
    unlink(build.objects[RULES]);
    free(build.objects[RULES]);
    return obeys;
}

bool explain_duplicates(const command *compile, const host_view *host, const char *messages)
{
    plan build = plan_rules_alone(compile, host);
    build.is_second_try = build.spares_scans = true;
    bool has_any = finish_job(start_pass(&build, RULES), false) &&
                   report_external_symbols(build.objects[RULES], messages);
    unlink(build.objects[RULES]);
    free(build.objects[RULES]);
    return has_any;
}

word_list options_of_pass(const command *compile, const host_view *host, const char *name,
                          const word_list *narrow)
{
    word_list words = {0};
    const plan build = {
        .compile = compile, .host = host, .symbol = "ferry_source_", .narrow = narrow};
    if (narrow && passes[AVX2].name && strcmp(name, passes[BASELINE].name) == 0)
        return words;
    for (pass each = BASELINE; each <= AVX512; each++) {
        if (passes[each].name && strcmp(passes[each].name, name) == 0)
            add_pass_options(&words, &build, each);
    }
    if (words.count == 0)
        die("there is no pass called %s on this architecture", name);
    if (narrow && !passes[AVX2].name)
        add_word(&words, "-DFERRY_PASS_=_baseline");
    return words;
}
