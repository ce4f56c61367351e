#include "passes.h"

#include "dependencies.h"
#include "fast_math.h"
#include "job.h"
#include "openacc.h"
#include "precompiled.h"
#include "rules.h"

#include <stdlib.h>
#include <unistd.h>

/* They match what GPUs do. */
const char *const default_options[] = {"-ffp-contract=fast", "-fno-math-errno", "-Wno-psabi", NULL};

/* The user's options may override these too. */
static const char *const gcc_vector_options[] = {
    /* At -O2, only loops that need no remainder and no test for overlap would be vectorised. */
    "-ftree-loop-vectorize", "-fvect-cost-model=dynamic",
    /* The default of 10 pairs allows five streams of stores. */
    "--param=vect-max-version-for-alias-checks=200",
    /* A test of a parameter leaves the loop, even one that loads and stores accumulators. */
    "-funswitch-loops", "--param=max-unswitch-insns=200", NULL};

/* Before version 19, clang's vectoriser can reorder an iteration's accesses to a[2 * i] and
 * a[2 * i + 1], even in plain C. */
static const char *const old_clang_options[] = {"-mllvm", "-enable-interleaved-mem-accesses=0",
                                                NULL};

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
    char *objects[PASS_COUNT]; /* NULL for a pass that is left out */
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

static job start_pass(const plan *build, pass which)
{
    const command *compile = build->compile;
    word_list words = {0};
    add_words(&words, &compile->compiler);
    add_all(&words, default_options);
    if (!build->host->is_clang)
        add_all(&words, gcc_vector_options);
    else if (major_version_of(build->host) < 19)
        add_all(&words, old_clang_options);
    add_fast_math_options(&words, build->host, which == AVX2 || which == AVX512);
    add_words(&words, &compile->options);
    add_forced_includes(&words, compile, build->host);
    if (which != RULES)
        add_dependency_options(&words, compile, build->objects[which]);
    add_all(&words, passes[which].options);
    if (which == CHECK)
        add_all(&words, build->host->is_clang ? clang_check_options : gcc_check_options);
    if (which == OPENACC)
        add_openacc_options(&words, build->is_second_try);
    if (which == RULES)
        add_rules_options(&words, build->host, build->is_second_try);
    if (which == BASELINE) {
        char *definition = formatted("-DFERRY_SOURCE_=%s", build->symbol);
        add_word(&words, definition);
        if (build->objects[OPENACC])
            add_word(&words, openacc_slot_option);
        add_words(&words, &compile->first_pass_options);
        free(definition);
    }
    /* Link-time optimisation could inline one instruction set's code into another's. */
    add_all(&words,
            (const char *[]){"-fno-lto", "-c", compile->source, "-o", build->objects[which], NULL});
    return start_job(&words, which != BASELINE);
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
    if (!finish_rules_job(running, show_failure))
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
    bool succeeded = true;
    for (pass each = BASELINE; each < RULES; each++) {
        if (build->objects[each])
            succeeded &= finish_job(jobs[each], succeeded);
    }
    succeeded &= finish_rules_pass(*build, jobs[RULES], succeeded);
    if (succeeded && build->objects[CHECK])
        replace_in_file(build->objects[CHECK], "\0__asan_", "\0ferry__", 8);
    return succeeded && (!build->objects[OPENACC] || finish_openacc_pass(*build));
}

bool compile_passes(const command *compile, const host_view *host, const char *symbol,
                    word_list *objects)
{
    plan build = make_plan(compile, host, symbol);
    bool succeeded = run_passes(&build);
    unlink(build.objects[RULES]);
    for (pass each = BASELINE; each < PASS_COUNT; each++) {
        if (build.objects[each] && each != RULES)
            add_word(objects, build.objects[each]);
        free(build.objects[each]);
    }
    return succeeded;
}
