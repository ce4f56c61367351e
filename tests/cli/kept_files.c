/* No output replaces an input, another output, or a file of another kind. */
#include "invoke.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SMALL " -bserial -r1 --no-ceiling"
#define BANNER "%%MatrixMarket matrix "

/* `script` calls the command as ferry. */
static outcome run_script(int status, const char *script)
{
    char whole[1024];
    snprintf(whole, sizeof whole, "ferry() { \"$0\" \"$@\"; }; %s", script);
    return run_expecting(status, WORDS("sh", "-c", whole, FERRY_PROGRAM), NULL);
}

static void assert_kept(const char *path, const char *script, const char *cause)
{
    size_t bytes, bytes_after;
    char *before = read_whole_file(path, &bytes);
    outcome run = run_script(2, script);
    assert_string_equal(run.out, "");
    assert_contains(run.err, path);
    assert_contains(run.err, cause);
    char *after = read_whole_file(path, &bytes_after);
    assert_int_equal(bytes_after, bytes);
    assert_memory_equal(after, before, bytes);
    free(before);
    free(after);
}

/* Each command takes its output last. The names of their files tell nothing. */
static const struct {
    const char *kind, *command;
} writers[] = {
    {"a Matrix Market matrix", "ferry matrix generate stencil7:2 --to mtx"},
    {"a csr matrix", "ferry matrix convert a.mtx --to csr"},
    {"a bin matrix", "ferry matrix convert a.mtx --to bin"},
    {"a bin2 matrix", "ferry matrix convert a.mtx --big-endian --to bin2"},
    {"a vector", "ferry spmv a.mtx" SMALL " --output"},
    {"a vector", "ferry scan --size 5" SMALL " --output"},
    {"PolyBench's arrays", "ferry polybench mvt --set N=3" SMALL " --save"},
    {"results", "ferry spatter -p0,1 -l4" SMALL " --results"},
    {"a report", "ferry report r.json -o"},
    {"exported CSV", "ferry export r.json -o"},
};
enum { WRITERS = sizeof writers / sizeof *writers };

typedef struct {
    char text[256];
} command_line;

static command_line writing(size_t writer, const char *path)
{
    command_line line;
    snprintf(line.text, sizeof line.text, "%s %s", writers[writer].command, path);
    return line;
}

static void only_a_file_of_the_same_kind_is_replaced(void **state)
{
    (void)state;
    for (size_t first = 0; first < WRITERS; first++) {
        const char *path = first % 2 ? "old.gz" : "old";
        write_temporary_text(path, "");
        run_script(0, writing(first, path).text);
        for (size_t second = 0; second < WRITERS; second++) {
            if (is_sampled_build() && second != first && second != (first + 1) % WRITERS)
                continue;
            char cause[128];
            snprintf(cause, sizeof cause, "replace %s with %s", writers[first].kind,
                     writers[second].kind);
            if (strcmp(writers[first].kind, writers[second].kind) != 0)
                assert_kept(path, writing(second, path).text, cause);
            else
                run_script(0, writing(second, path).text);
        }
    }
}

static void files_from_elsewhere_are_told_apart(void **state)
{
    (void)state;
    static const char other[] = "data of another kind";
    static const struct {
        const char *text, *kind;
    } files[] = {
        {BANNER "array real general\n% b\n2 1\n1\n2\n", "a vector"},
        {"\xef\xbb\xbf# b\r\n1\r\n\r\n-nan\r\ninf", "a vector"},
        {"1 2\n3 -4\n", "a vector"},
        {BANNER "array real general\n2 2\n1\n2\n3\n4\n", "a Matrix Market matrix"},
        {BANNER "coordinate real general\n2 1 1\n1 1 5\n", "a Matrix Market matrix"},
        {"\n5\n0\n0 1\n9 8\n", "a csr matrix"},
        {"empty\n\n\n0 0\n1\n", "a csr matrix"},
        {"{\"results\":[],\"format\":1}", "results"},
        {"{\"format\": 1, \"devices\": [{\"results\": \"results\"}]}", other},
        {"[{\"pattern\": [0]}]", other},
        {"# from to\n0 1\n1 2\n", other},
        {"1 2 3\n4 5 6\n", other},
        {"1\n2\nthen some notes\n", other},
        {"<!DOCTYPE html>\n<title>Home</title>\n", other},
        {"ferry-tuning 1\n", other},
    };
    for (size_t k = 0; k < sizeof files / sizeof *files; k++) {
        char cause[128];
        snprintf(cause, sizeof cause, "replace %s with", files[k].kind);
        write_temporary_text("found", files[k].text);
        assert_kept("found", "ferry export r.json -o found", cause);
    }
    run_script(0, "mkdir m && cp a.mtx m/m.mtx && tar czf m.gz m && head -c 40 m.gz >cut.gz");
    assert_kept("m.gz", "ferry matrix generate rmat:1 m.gz --to mtx", "an archive");
    assert_kept("cut.gz", "ferry matrix generate rmat:1 cut.gz --to mtx", "cut short");
}

static void files_longer_than_their_head_are_known(void **state)
{
    (void)state;
    run_script(0, "for k in 1 2; do for f in l.mtx l.csr l.bin l.bin.gz; do "
                  "ferry matrix generate random:13 $f || exit; done; "
                  "ferry spmv gen:stencil7:32 --type c64 --alpha 1+1i" SMALL
                  " --output l.txt || exit; done");
    /* Its row count starts with gzip's mark. */
    write_temporary_text("tall.mtx", BANNER "coordinate real general\n559903 1 0\n");
    run_script(0, "ferry matrix convert tall.mtx t.bin && ferry matrix convert a.mtx t.bin");
}

static void an_input_is_kept_under_any_name(void **state)
{
    (void)state;
    run_script(0, "ln -s x.txt soft && ln x.txt hard && ln -s . here && "
                  "ferry polybench mvt --set N=3 --save p.txt" SMALL);
    static const char *const cases[][2] = {
        {"x.txt", "ferry scan --x x.txt --output here/./x.txt" SMALL},
        {"x.txt", "ferry scan --x x.txt --output soft" SMALL},
        {"x.txt", "ferry spmv a.mtx --y hard --output x.txt" SMALL},
        {"x.txt", "ferry scan --x - --output x.txt <x.txt" SMALL},
        {"x.txt", "ferry tune spmv a.mtx --x /dev/stdin --output x.txt <x.txt" SMALL},
        {"p.txt", "ferry polybench --load p.txt --save p.txt" SMALL},
        {"a.mtx", "ferry cg a.mtx --results a.mtx" SMALL},
        {"a.mtx", "ferry survey a.mtx --results a.mtx" SMALL},
        {"a.mtx", "ferry matrix convert a.mtx a.mtx"},
        {"a.mtx", "ferry matrix generate tiled:2:a.mtx a.mtx"},
        {"a.mtx", "ferry spmv gen:tiled:2:here/a.mtx --results a.mtx" SMALL},
        {"a.mtx", "ferry matrix convert - a.mtx <a.mtx"},
        {"a.mtx", "ferry matrix convert a.mtx - >>a.mtx"},
        {"a.mtx", "ferry matrix convert a.mtx unmade/../ --to mtx"},
        {"r.json", "ferry report a.json r.json -o r.json"},
        {"r.json", "ferry export - -o r.json <r.json"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_kept(cases[k][0], cases[k][1], "is an input");
    assert_contains(run_script(2, "export FERRY_TUNING=t.txt; ferry scan --output t.txt").err,
                    "the tuning file t.txt");
}

static void a_glob_of_two_files_keeps_both(void **state)
{
    (void)state;
    run_script(0, "mkdir g && cp a.mtx g/1.mtx && cp a.mtx g/2.mtx && cp x.txt g/2.bin2");
    assert_kept("g/2.mtx", "ferry matrix convert g/*.mtx --to bin2", "with a bin2 matrix");
    assert_kept("g/2.bin2", "ferry matrix convert g/*.mtx g", "replace a vector");
    assert_int_not_equal(access("g/1.bin2", F_OK), 0);
}

static void two_outputs_need_two_files(void **state)
{
    (void)state;
    run_script(0, "ln -s unborn link && mkdir to && ln -s a.bin2 to/b.bin2 && cp a.mtx b.mtx");
    for (const char *const *script = WORDS("ferry scan --output unborn --results ./unborn",
                                           "ferry polybench mvt --save link --results unborn",
                                           "ferry matrix convert a.mtx b.mtx to");
         *script; script++)
        assert_contains(run_script(2, *script).err, "are the same file");
    assert_int_not_equal(access("unborn", F_OK), 0);
    /* That is the name which the temporary file of the results would take. */
    assert_string_equal(run_script(0, "ferry scan --x x.txt --results r.json --output "
                                      "r.partial.json >/dev/null" SMALL " && cat r.partial.json")
                            .out,
                        "1\n3\n");
}

static void streams_take_any_output(void **state)
{
    (void)state;
    run_script(0, "ferry scan --x /dev/null --output /dev/null --results /dev/null" SMALL);
    outcome run = run_script(0, "echo notes >log && ferry scan --x x.txt --output /dev/stdout "
                                "--results /dev/stdout >>log" SMALL " && cat log");
    assert_memory_equal(run.out, "notes\n", strlen("notes\n"));
    assert_contains(run.out, "\n1\n3\n");
    assert_contains(run.out, "\"results\"");
}

static int write_inputs(void **state)
{
    (void)state;
    write_temporary_text("a.mtx", BANNER "coordinate real symmetric\n2 2 2\n1 1 4\n2 2 0.5\n");
    write_temporary_text("x.txt", "1\n2\n");
    write_temporary_text("r.json", "{\"format\": 1, \"results\": []}\n");
    return chdir(temporary_path("."));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_file_of_the_same_kind_is_replaced),
        cmocka_unit_test(files_from_elsewhere_are_told_apart),
        cmocka_unit_test(files_longer_than_their_head_are_known),
        cmocka_unit_test(an_input_is_kept_under_any_name),
        cmocka_unit_test(a_glob_of_two_files_keeps_both),
        cmocka_unit_test(two_outputs_need_two_files),
        cmocka_unit_test(streams_take_any_output),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
