/* --results FILE, and what is left of it when a command cannot finish. */
#include "invoke.h"
#include "support/cases.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SMALL "-bserial", QUICK

static const char previous[] = "{\"format\": 1, \"results\": []}\n";

static void assert_document(json_t *document, size_t results, bool is_complete)
{
    assert_non_null(document);
    assert_int_equal(json_array_size(member(document, "results")), results);
    assert_true(json_object_get(document, "interrupted") == (is_complete ? NULL : json_true()));
    json_decref(document);
}

static void assert_holds(const char *name, size_t results, bool is_complete)
{
    assert_document(json_load_file(temporary_path(name), 0, NULL), results, is_complete);
}

static void assert_untouched(const char *name)
{
    char *text = read_whole_file(temporary_path(name), NULL);
    assert_string_equal(text, previous);
    free(text);
}

static void assert_absent(const char *name)
{
    assert_int_not_equal(access(temporary_path(name), F_OK), 0);
}

TEST(the_table_is_printed_and_the_file_replaced)
{
    const char *path = write_temporary_text("both.json", previous);
    outcome run = run_verified(FERRY("stream", "--size=9", SMALL, "--results", path));
    assert_contains(run.out, "\nstream    triad");
    assert_string_equal(run.err, "");
    assert_holds("both.json", 7, true);
    assert_absent("both.partial.json");

    run = run_verified(FERRY("stream", "--size=9", SMALL, "--results", path, "--json"));
    char *text = read_whole_file(path, NULL);
    assert_string_equal(text, run.out);
    free(text);
}

TEST(workloads_with_their_own_output_keep_it)
{
    const char *path = temporary_path("own.json");
    assert_contains(run_verified(FERRY("spatter", "-p0,1", SMALL, "--results", path)).out,
                    "bw(MB/s)");
    assert_holds("own.json", 1, true);
    outcome run = run_verified(FERRY("spmv", "gen:stencil7:3", "--csv", SMALL, "--results", path));
    assert_contains(run.out, ",verified,");
    assert_holds("own.json", 1, true);
    run = run_verified(FERRY("spmv", "gen:stencil7:3", "--strategy=all", SMALL, "--results", path));
    assert_contains(run.out, "fix-up");
    assert_holds("own.json", 15, true);
    run = run_verified(FERRY("polybench", "mvt", "--set=N=9", "--time", SMALL, "--results", path));
    assert_memory_equal(run.out, "0.", 2);
    assert_holds("own.json", 1, true);
}

TEST(a_path_that_cannot_be_written_is_refused_first)
{
    assert_usage_error(FERRY("survey", "-bserial", "--results", temporary_path("absent/a.json")),
                       WORDS("absent/a.json", "No such file"));
    assert_usage_error(FERRY("peak", "--results", temporary_path(".")), WORDS("Is a directory"));
    assert_usage_error(FERRY("peak", "--results", "-"), WORDS("--results", "--json"));
    assert_usage_error(FERRY("peak", "--results", ""), WORDS("--results"));
    assert_usage_error(FERRY("stream", "--size=0", "--results", temporary_path("unborn.json")),
                       WORDS("--size"));
    assert_absent("unborn.json");
}

/* The third config sends the signal. */
static outcome run_until(int number, const char *fault, const char *name)
{
    const char *suite =
        write_temporary_text("suite.json", "[{\"pattern\": [0]}, {\"pattern\": [1]}, {\"pattern\": "
                                           "[0], \"count\": 7}, {\"pattern\": [2]}]");
    return run_expecting(
        128 + number,
        WORDS(FAULTY_PROGRAM, "spatter", "-f", suite, SMALL, "--results", temporary_path(name)),
        WORDS(fault));
}

TEST(a_signal_loses_neither_the_rows_nor_the_previous_file)
{
    /* A shell starts its background jobs deaf to Ctrl-C. */
    signal(SIGINT, SIG_DFL);
    write_temporary_text("old.json", previous);
    assert_contains(run_until(SIGINT, "FAULT=spatter-ctrl-c", "old.json").err, "old.partial.json");
    run_until(SIGKILL, "FAULT=spatter-kill", "old.json");
    assert_untouched("old.json");
    assert_holds("old.partial.json", 2, false);
    assert_holds("old.partial-2.json", 2, false);

    run_until(SIGKILL, "FAULT=spatter-kill", "new.json");
    assert_holds("new.json", 2, false);
    assert_absent("new.partial.json");
}

/* `script` calls the command as "$@". */
static outcome run_stream_in(const char *script, const char *path)
{
    return run_expecting(2,
                         WORDS("sh", "-c", script, "sh", FERRY_PROGRAM, "stream", "--size=9", SMALL,
                               "--results", path),
                         NULL);
}

TEST(lost_output_does_not_stop_the_measuring)
{
    assert_contains(run_stream_in("\"$@\" >/dev/full", temporary_path("full.json")).err,
                    "standard output: No space");
    assert_holds("full.json", 7, true);

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    char script[32];
    snprintf(script, sizeof script, "\"$@\" >&%d", ends[1]);
    assert_contains(run_stream_in(script, temporary_path("pipe.json")).err,
                    "standard output: Broken pipe");
    close(ends[1]);
    assert_holds("pipe.json", 7, true);
}

static void assert_document_follows(const char *messages)
{
    assert_contains(messages, "the results follow");
    assert_document(json_loads(strchr(messages, '{'), JSON_DISABLE_EOF_CHECK, NULL), 7, true);
}

TEST(a_full_disk_sends_the_results_to_standard_error)
{
    outcome run = run_stream_in("\"$@\"", "/dev/full");
    assert_contains(run.err, "/dev/full: cannot write: No space");
    assert_document_follows(run.err);

    /* Files end at 2 KiB, which holds the first rows. A pipe is beyond that limit. */
    run = run_stream_in("{ ulimit -f 4; \"$@\" 2>&1 >/dev/null; echo status $?; } | cat; exit 2",
                        write_temporary_text("tight.json", previous));
    assert_contains(run.out, "status 2");
    assert_document_follows(run.out);
    assert_untouched("tight.json");
    json_t *partial = json_load_file(temporary_path("tight.partial.json"), 0, NULL);
    assert_in_range(json_array_size(member(partial, "results")), 1, 6);
    json_decref(partial);
}

int main(void)
{
    return run_cases(NULL);
}
