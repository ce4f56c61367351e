#include "passes.h"

#include "dependencies.h"
#include "explain.h"
#include "fast_math.h"
#include "job.h"
#include "listed.h"
#include "narrow.h"
#include "openacc.h"
#include "optimisation.h"
#include "precompiled.h"
#include "rules.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define AVX2_OPTIONS "-mavx2", "-mfma", "-mbmi", "-mbmi2"

/* The first pass also holds the launch functions, and speaks for all in warnings. */
typedef enum { BASELINE, AVX2, AVX512, CHECK, OPENACC, RULES, PASS_COUNT } pass;

static const struct {
    const char *name;
    const char *options[16];
} passes[PASS_COUNT] = {
    [BASELINE] = {"baseline", {NULL}},
    [AVX2] = {"avx2", {"-DFERRY_PASS_=_avx2", "-w", AVX2_OPTIONS}},
    [AVX512] = {"avx512",
                {"-DFERRY_PASS_=_avx512", "-w", AVX2_OPTIONS, "-mavx512f", "-mavx512cd",
                 "-mavx512dq", "-mavx512bw", "-mavx512vl", "-mprefer-vector-width=512"}},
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
    const char *symbol;           /* of its text */
    bool is_second_try;           /* of the first pass, the OpenACC one or the rules */
    bool spares_scans;            /* see FERRY_NO_SCAN_RULE_ in host/rules.h */
    char *objects[PASS_COUNT];    /* NULL for a pass that is left out */
    FILE *listing;                /* where the rules pass writes one, or NULL */
    const word_list *narrow;      /* the options of the narrow passes, if these are they */
    const listed_kernels *listed; /* NULL for a pass that stands alone */
    const word_list *repeat;      /* the options of a repeat for listed values, if this is one */
} plan;

/* The compiler's target decides, and it need not be this machine. */
static bool has_wide_passes(const host_view *host)
{
    return find_macro(host, "__x86_64__", host->macro_count);
}

static bool is_wide(pass which)
{
    return which == AVX2 || which == AVX512;
}

static bool has_pass(const host_view *host, pass which)
{
    return !is_wide(which) || has_wide_passes(host);
}

static bool vectorises(const host_view *host, pass which)
{
    return has_wide_passes(host) ? is_wide(which) : which == BASELINE;
}

static listing_policy policy_of(const host_view *host, pass which)
{
    if (which == OPENACC && openacc_offloads)
        return OFFLOADS_IT;
    return vectorises(host, which) ? ADDS_VERSIONS : KEEPS_GENERAL;
}

static bool is_first_pass(const plan *build, pass which)
{
    return which == BASELINE && !build->narrow && !build->repeat;
}

static plan make_plan(const command *compile, const host_view *host, const char *symbol)
{
    plan made = {.compile = compile, .host = host, .symbol = symbol};
    bool left_out[PASS_COUNT] = {[CHECK] = is_defined_by_options(host, "FERRY_NO_CHECK_DEVICE"),
                                 [OPENACC] =
                                     !has_openacc || host->is_clang ||
                                     is_defined_by_options(host, "FERRY_NO_OPENACC_DEVICE")};
    for (pass each = BASELINE; each < PASS_COUNT; each++) {
        if (has_pass(host, each) && !left_out[each])
            made.objects[each] = formatted("%s.%s.o", compile->output, passes[each].name);
    }
    return made;
}

static void add_pass_options(word_list *words, const plan *build, pass which)
{
    add_all(words, default_options);
    add_vectoriser_options(words, build->host);
    if (build->repeat && !build->host->is_clang)
        add_word(words, unrolling_option);
    add_fast_math_options(words, build->host, is_wide(which));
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
    if (build->narrow)
        add_words(words, build->narrow);
    if (build->repeat)
        add_words(words, build->repeat);
    else if (build->listed)
        add_listed_options(words, build->listed, policy_of(build->host, which),
                           which != RULES && !build->narrow);
    else
        add_first_value_options(words, build->host);
    if (is_first_pass(build, which)) {
        if (build->is_second_try)
            add_options_against_blame(words, build->host);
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
    if (is_first_pass(build, which))
        add_words(&words, &compile->first_pass_options);
    FILE *listing = which == RULES && !build->is_second_try ? build->listing : NULL;
    if (listing)
        add_word(&words, listing_option);
    /* Link-time optimisation could inline one instruction set's code into another's. */
    add_all(&words,
            (const char *[]){"-fno-lto", "-c", compile->source, "-o", build->objects[which], NULL});
    return start_job_into(&words, true, listing);
}

static bool finish_first_pass(plan build, job running)
{
    text messages;
    bool succeeded = finish_job_silently(running, &messages);
    build.is_second_try = may_blame_general_code(build.listed, messages.data);
    if (build.is_second_try) {
        free(messages.data);
        succeeded = finish_job_silently(start_pass(&build, BASELINE), &messages);
    }
    if (succeeded)
        fputs(messages.data, stderr);
    else
        show_failure_of(build.compile, messages.data);
    free(messages.data);
    if (succeeded && build.is_second_try)
        return report_blame_with_constants(build.compile, build.listed);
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

/* Readies the objects of passes that succeeded for the linker. */
static bool seal_objects(const plan *build)
{
    if (build->objects[CHECK])
        replace_in_file(build->objects[CHECK], "\0__asan_", "\0ferry__", 8);
    return !build->objects[OPENACC] || finish_openacc_pass(*build);
}

static bool run_passes(const plan *build)
{
    job jobs[PASS_COUNT];
    for (pass each = BASELINE; each < PASS_COUNT; each++) {
        if (build->objects[each])
            jobs[each] = start_pass(build, each);
    }
    bool succeeded = finish_first_pass(*build, jobs[BASELINE]);
    for (pass each = BASELINE + 1; each < RULES; each++) {
        if (build->objects[each])
            succeeded &= finish_job(jobs[each], succeeded);
    }
    succeeded &= finish_rules_pass(*build, jobs[RULES], succeeded);
    return succeeded && seal_objects(build);
}

/* One more run of a pass: a narrow one, one for a combination of listed values, or both. */
typedef struct {
    plan build;
    pass which;
    word_list options;
    job running;
} rerun;

enum { GENERAL = -1, MOST_RERUNS_AT_ONCE = 8 };

static bool needs_narrow_rerun(const plan *first, pass which, int combination,
                               const word_list *narrow)
{
    bool is_needed = combination == GENERAL && narrow->count;
    for (size_t i = 0; combination != GENERAL && i < first->listed->count; i++) {
        const listed_kernel *each = &first->listed->items[i];
        is_needed |=
            has_version(each, ADDS_VERSIONS, combination) && is_narrowed(narrow, each->name);
    }
    return is_needed && vectorises(first->host, which);
}

/* `narrow` may be NULL. Says whether there was anything to compile. */
static bool start_rerun(rerun *run, const plan *first, pass which, int combination,
                        const word_list *narrow)
{
    if (!first->objects[which] ||
        (narrow ? !needs_narrow_rerun(first, which, combination, narrow) : combination == GENERAL))
        return false;
    *run = (rerun){.build = {.compile = first->compile,
                             .host = first->host,
                             .narrow = narrow,
                             .listed = first->listed},
                   .which = which};
    if (combination != GENERAL) {
        run->options = options_of_repeat(first->listed, policy_of(first->host, which),
                                         passes[which].name, combination);
        run->build.repeat = &run->options;
        if (!run->options.count)
            return false;
    }
    run->build.objects[which] =
        formatted("%s.%s.%d%s.o", first->compile->output, passes[which].name, combination + 1,
                  narrow ? ".narrow" : "");
    run->running = start_pass(&run->build, which);
    return true;
}

/* Only the first failure is shown. */
static bool finish_reruns(rerun *runs, int count, word_list *objects)
{
    bool succeeded = true;
    for (rerun *run = runs; run < runs + count; run++) {
        bool compiled = finish_job(run->running, succeeded);
        if (succeeded && !compiled && run->build.repeat)
            fputs("ferry-cc: a parameter with a list is a constant there, and the kernel must "
                  "compile with each of its values\n",
                  stderr);
        succeeded = succeeded && compiled && seal_objects(&run->build);
        add_word(objects, run->build.objects[run->which]);
        free(run->build.objects[run->which]);
        free_words(&run->options);
    }
    return succeeded;
}

static bool run_reruns(const plan *first, word_list *objects)
{
    word_list narrow = first->listing ? narrow_options_from(first->listing) : (word_list){0};
    if (narrow.count && !has_wide_passes(first->host))
        add_word(&narrow, "-DFERRY_PASS_=_baseline");
    rerun runs[MOST_RERUNS_AT_ONCE + 2 * PASS_COUNT];
    int count = 0;
    bool succeeded = true;
    for (int combination = GENERAL; succeeded && combination < MOST_COMBINATIONS; combination++) {
        for (pass each = BASELINE; each < RULES; each++) {
            count += start_rerun(&runs[count], first, each, combination, NULL);
            count += start_rerun(&runs[count], first, each, combination, &narrow);
        }
        if (count >= MOST_RERUNS_AT_ONCE || combination == MOST_COMBINATIONS - 1) {
            succeeded = finish_reruns(runs, count, objects);
            count = 0;
        }
    }
    free_words(&narrow);
    return succeeded;
}

static listed_kernels find_listed_for(const plan *build)
{
    word_list offload = {0};
    if (build->objects[OPENACC] && openacc_offloads) {
        add_words(&offload, &build->compile->options);
        add_all(&offload, passes[OPENACC].options);
        add_openacc_options(&offload, false);
    }
    listed_kernels found =
        find_listed_kernels(build->compile, build->host, offload.count ? &offload : NULL);
    free_words(&offload);
    return found;
}

bool compile_passes(const command *compile, const host_view *host, const char *symbol,
                    word_list *objects)
{
    plan build = make_plan(compile, host, symbol);
    listed_kernels listed = find_listed_for(&build);
    build.listed = &listed;
    build.listing = open_listing(host);
    bool succeeded = run_passes(&build);
    unlink(build.objects[RULES]);
    for (pass each = BASELINE; each < RULES; each++) {
        if (build.objects[each])
            add_word(objects, build.objects[each]);
    }
    succeeded = succeeded && run_reruns(&build, objects);
    for (pass each = BASELINE; each < PASS_COUNT; each++)
        free(build.objects[each]);
    if (build.listing)
        fclose(build.listing);
    free_listed_kernels(&listed);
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
    if (narrow && has_wide_passes(host) && strcmp(name, passes[BASELINE].name) == 0)
        return words;
    for (pass each = BASELINE; each <= AVX512; each++) {
        if (has_pass(host, each) && strcmp(passes[each].name, name) == 0)
            add_pass_options(&words, &build, each);
    }
    if (words.count == 0)
        die("there is no pass called %s on this architecture", name);
    if (narrow && !has_wide_passes(host))
        add_word(&words, "-DFERRY_PASS_=_baseline");
    return words;
}
