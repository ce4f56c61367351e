#include "loop_report.h"

#include "job.h"
#include "listed.h"
#include "loop_marks.h"
#include "optimisation.h"
#include "passes.h"
#include "remarks.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const token_list *tokens;
    const marked_file *marked;
    const remark_list *remarks;
} evidence;

typedef enum { NO, PARTLY, YES } verdict;

/* What became of one of the user's loops. */
typedef struct {
    char *loop; /* its line, function and keyword, with tabs between */
    char *file, *reason;
    bool is_plain;
    verdict vectorised;
    int width;
} finding;

typedef struct {
    finding *items;
    size_t count;
} finding_list;

/* Of a loop's copies in one function, or in several. */
typedef struct {
    int vectorised, scalar;
    int width;
    const char *reason;
} tally;

static long loop_of(const evidence *seen, const remark *each)
{
    return each->line < seen->marked->line_count ? seen->marked->loop_at_line[each->line] : -1;
}

static void add_tally(tally *sum, tally more)
{
    sum->vectorised += more.vectorised;
    sum->scalar += more.scalar;
    sum->width = more.width > sum->width ? more.width : sum->width;
    sum->reason = sum->reason ? sum->reason : more.reason;
}

static bool blames_reduction(const char *reason)
{
    return strstr(reason, "unsupported use in stmt") || strstr(reason, "reduc") ||
           strstr(reason, "reorder floating-point");
}

/* Of the nest that a Ferry loop expands to, the `for` that vectorised speaks for it, or else the
 * innermost that is still a loop. */
static tally tally_in_function(const evidence *seen, long loop, const char *function)
{
    const remark *begin = seen->remarks->items, *end = begin + seen->remarks->count, *best = NULL;
    for (const remark *each = begin; each < end; each++) {
        if (loop_of(seen, each) == loop && strcmp(each->function, function) == 0 &&
            (!best || (each->width && !best->width) ||
             (!each->width == !best->width && each->line > best->line)))
            best = each;
    }
    tally sum = {0};
    bool may_be_rests = true;
    for (const remark *each = begin; best && each < end; each++) {
        if (each->line != best->line || strcmp(each->function, function) != 0)
            continue;
        add_tally(&sum, (tally){each->width > 0, each->width == 0, each->width, each->reason});
        may_be_rests &= each->width || blames_reduction(each->reason);
    }
    /* A reduction has a second copy, with one accumulator, for what follows its last strip. */
    const form *used = seen->marked->loops[loop].form;
    if (used && strchr(used->arguments, 'R') && may_be_rests && sum.scalar <= sum.vectorised) {
        sum.scalar = 0;
        sum.reason = NULL;
    }
    return sum;
}

static bool is_first_of_its_function(const evidence *seen, const remark *asked)
{
    const remark *each = seen->remarks->items;
    while (loop_of(seen, each) != loop_of(seen, asked) ||
           strcmp(each->function, asked->function) != 0)
        each++;
    return each == asked;
}

static bool holds_other_loop(const evidence *seen, long loop)
{
    const user_loop *loops = seen->marked->loops;
    for (size_t i = 0; i < seen->remarks->count; i++) {
        long other = loop_of(seen, &seen->remarks->items[i]);
        if (other > loop && loops[other].name < loops[loop].end)
            return true;
    }
    return false;
}

/* The name of the kernel or function whose body holds the token. */
static char *function_around(const token_list *tokens, const token *inside)
{
    const token *name = NULL;
    for (const token *each = tokens->begin; each->last < inside; each = each->last + 1) {
        if (is_name(each) && is_token(each + 1, "(") && !starts_with(each->at, "__attribute"))
            name = each;
    }
    char *spelling = name ? spell((phrase){name, name + 1}) : formatted("?");
    if (ends_with(spelling, "_body_"))
        spelling[strlen(spelling) - strlen("_body_")] = '\0';
    return spelling;
}

static finding judge_loop(const evidence *seen, long loop)
{
    tally all = {0}, unaliased = {0};
    for (size_t i = 0; i < seen->remarks->count; i++) {
        const remark *each = &seen->remarks->items[i];
        if (loop_of(seen, each) != loop || !is_first_of_its_function(seen, each))
            continue;
        tally here = tally_in_function(seen, loop, each->function);
        add_tally(&all, here);
        if (strstr(each->function, "_unaliased_"))
            add_tally(&unaliased, here);
    }
    const user_loop *written = &seen->marked->loops[loop];
    verdict vectorised = NO;
    const char *preface = "", *reason = all.reason ? all.reason : "";
    if (all.vectorised && !all.scalar) {
        vectorised = YES;
    } else if (all.vectorised) {
        vectorised = PARTLY;
        preface = unaliased.vectorised && !unaliased.scalar ? "not if arguments overlap: "
                                                            : "not on every path: ";
    } else if (holds_other_loop(seen, loop)) {
        reason = "it holds another loop";
    } else if (!all.scalar) {
        reason = seen->remarks->count ? "it calls a function with a loop, was unrolled, or became "
                                        "memcpy or memset"
                                      : "the vectoriser did not run, or met no loop";
    } else if (unaliased.reason) {
        reason = unaliased.reason;
    }
    char *function = function_around(seen->tokens, written->name);
    const token *name = written->name;
    finding found = {formatted("%d\t%s\t%.*s", name->line, function, (int)name->length, name->at),
                     formatted("%s", name->file),
                     formatted("%s%s", preface, reason),
                     !written->form,
                     vectorised,
                     all.width};
    free(function);
    return found;
}

static bool ask_or_complain(word_list *words, text *output)
{
    text messages;
    bool succeeded = ask_program(words, output, &messages);
    if (!succeeded)
        fputs(messages.data, stderr);
    free(messages.data);
    return succeeded;
}

static bool preprocess_with_marks(const command *pass, const char *path, text *code)
{
    host_view view;
    char *failure = ask_host(pass, (const char *[]){NULL}, true, &view);
    if (failure) {
        fputs(failure, stderr);
        free(failure);
        return false;
    }
    text header = marking_header(&view);
    write_file(path, &header);
    char whole_path[PATH_MAX];
    char *option =
        formatted("-DFERRY_LOOP_MARKS_=\"%s\"", realpath(path, whole_path) ? whole_path : path);
    word_list words = preprocessor_command(pass, (const char *[]){option, NULL});
    add_word(&words, pass->source);
    bool succeeded = ask_or_complain(&words, code);
    free(option);
    free(header.data);
    free_host_view(&view);
    return succeeded;
}

static bool collect_remarks(const command *pass, bool is_clang, const char *path,
                            remark_list *remarks)
{
    char *remarks_path = formatted("%s.remarks", pass->output);
    word_list words = {0};
    add_words(&words, &pass->compiler);
    add_words(&words, &pass->options);
    add_remark_options(&words, is_clang, remarks_path);
    add_all(&words, (const char *[]){"-w", "-fno-lto", "-S", "-x", "cpp-output", path, "-o",
                                     pass->output, NULL});
    text output;
    bool succeeded = ask_or_complain(&words, &output);
    *remarks = read_remarks(is_clang, remarks_path);
    unlink(remarks_path);
    unlink(pass->output);
    free(remarks_path);
    free(output.data);
    return succeeded;
}

static bool judge_code(const command *pass, bool is_clang, const char *path, const char *code,
                       finding_list *found)
{
    token_list tokens = read_tokens(code);
    marked_file marked = mark_loops(&tokens);
    write_file(path, &marked.code);
    remark_list remarks;
    bool succeeded = collect_remarks(pass, is_clang, path, &remarks);
    evidence seen = {&tokens, &marked, &remarks};
    found->items = grow(NULL, (marked.loop_count + 1) * sizeof *found->items);
    for (; succeeded && found->count < marked.loop_count; found->count++)
        found->items[found->count] = judge_loop(&seen, (long)found->count);
    free_remarks(&remarks);
    free_marked_file(&marked);
    free_tokens(&tokens);
    return succeeded;
}

static bool judge_pass(const command *compile, const host_view *host, const char *pass_name,
                       const word_list *narrow, bool unrolls, finding_list *found)
{
    command pass = *compile;
    pass.options = options_of_pass(compile, host, pass_name, narrow);
    if (pass.options.count == 0)
        return true;
    if (unrolls)
        add_word(&pass.options, unrolling_option);
    char *path = formatted("%s.marked", compile->output);
    text code = {0};
    bool succeeded = preprocess_with_marks(&pass, path, &code) &&
                     judge_code(&pass, host->is_clang, path, code.data, found);
    unlink(path);
    free(code.data);
    free(path);
    free_words(&pass.options);
    return succeeded;
}

static void free_findings(finding_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].loop);
        free(list->items[i].file);
        free(list->items[i].reason);
    }
    free(list->items);
}

/* Under gcc, kernels with lists have an option of their own. The loops are the same with it. */
static bool judge_pass_and_versions(const command *compile, const host_view *host,
                                    const char *pass_name, const word_list *narrow,
                                    finding_list *found)
{
    finding_list versions = {0};
    bool succeeded = judge_pass(compile, host, pass_name, narrow, false, found) &&
                     (!host->lists.count || host->is_clang ||
                      judge_pass(compile, host, pass_name, narrow, true, &versions));
    for (size_t i = 0; i < versions.count && i < found->count; i++) {
        const finding general = found->items[i];
        const char *function = strchrnul(general.loop, '\t') + 1;
        if (is_listed(host, function, strcspn(function, "\t"))) {
            found->items[i] = versions.items[i];
            versions.items[i] = general;
        }
    }
    free_findings(&versions);
    return succeeded;
}

/* A narrow pass has the same loops in the same order, but for those of host code. */
static void print_findings(const finding_list *usual, const finding_list *narrow, const char *unit)
{
    static const char *const words[] = {"no", "partly", "yes"};
    size_t next = 0;
    for (size_t i = 0; i < usual->count; i++) {
        finding shown = usual->items[i];
        const finding *other = next < narrow->count ? &narrow->items[next] : NULL;
        bool is_same =
            other && strcmp(other->loop, shown.loop) == 0 && strcmp(other->file, shown.file) == 0;
        next += is_same;
        const char *reason = shown.reason;
        if (is_same && other->vectorised > shown.vectorised) {
            shown.vectorised = PARTLY;
            shown.width = other->width;
            reason = "only while extents and integer arguments are small, as it has an `int` index";
        }
        if (!shown.is_plain || shown.vectorised != NO)
            printf("%s\t%s\t%d\t%s\t%s\t%s\n", shown.loop, words[shown.vectorised], shown.width,
                   unit, reason, shown.file);
    }
}

bool report_loops(const command *compile, const host_view *host, const char *pass_name,
                  const word_list *narrow)
{
    finding_list usual = {0}, narrowed = {0};
    bool succeeded =
        judge_pass_and_versions(compile, host, pass_name, NULL, &usual) &&
        (!narrow->count || judge_pass_and_versions(compile, host, pass_name, narrow, &narrowed));
    if (succeeded)
        print_findings(&usual, &narrowed, host->is_clang ? "iterations" : "bytes");
    free_findings(&usual);
    free_findings(&narrowed);
    return succeeded && fflush(stdout) == 0;
}
