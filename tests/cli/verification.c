/* A planted wrong result gives exit 1 and no speed. */
#include "invoke.h"
#include "support/cases.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FAULTY(...) WORDS(FAULTY_PROGRAM, __VA_ARGS__, "--device", "serial", QUICK)

/* The case `name` fails, and no other does. */
static void assert_caught(const char *const *words, const char *fault, const char *name,
                          const char *message)
{
    char setting[64];
    snprintf(setting, sizeof setting, "FAULT=%s", fault);
    outcome run = run_expecting(1, words, WORDS(setting));
    assert_contains(run.err, message);
    int failures = 0;
    for (size_t k = 0; k < json_array_size(run.results); k++) {
        json_t *result = json_array_get(run.results, k);
        bool faulty = !strcmp(text_at(result, "case"), name);
        assert_true(member(result, "verified") == json_boolean(!faulty));
        assert_true(!json_object_get(result, "seconds") == faulty);
        assert_true(!json_object_get(result, "bytes_per_second") == faulty);
        failures += faulty;
    }
    assert_int_equal(failures, 1);
}

TEST(stream_faults_are_caught)
{
    /* Checks go piece by piece, and this size takes several. */
    const char *const *words = FAULTY("stream", "--size", "1100001", "--json");
    run_verified(words);
    assert_caught(words, "triad-element", "triad", "element 550000 is");
    assert_caught(words, "triad-nan", "triad", "element 550000 is nan");
    assert_caught(words, "triad-short", "triad", "element 1100000 is nan");
    assert_caught(words, "triad-unwritten", "triad", "element 0 is nan");
    assert_caught(words, "triad-device", "triad", "the device is lost");
    assert_caught(words, "dot-short", "dot", "the total is");
    assert_caught(words, "dot-nan", "dot", "the total is nan");
    assert_caught(words, "dot-unwritten", "dot", "the total is nan");
}

/* `verifier` says where products are checked. */
#define FAULTY_SPMV(...) FAULTY("spmv", "--verify", verifier, "--json", __VA_ARGS__)

static void check_planted_faults(const char *verifier)
{
    const char *name = "gen:stencil7:5", *output = temporary_path("y.txt");
    run_verified(FAULTY_SPMV(name));
    const char *const *words = FAULTY_SPMV(name, "--output", output);
    assert_caught(words, "spmv-element", name, "y[0] is");
    assert_caught(words, "spmv-nan", name, "y[0] is nan");
    assert_caught(words, "spmv-unwritten", name, "y[0] is nan");
    assert_int_not_equal(access(output, F_OK), 0);
    for (const char *const *order = WORDS("rows", "columns"); *order; order++)
        assert_caught(FAULTY_SPMV(name, "--vectors=3", "--order", *order), "spmm-short", name,
                      "y[0, 2] is nan");
    for (const char *const *type = WORDS("f32", "f64", "c32", "c64"); *type; type++) {
        assert_caught(FAULTY_SPMV(name, "--type", *type), "spmv-last", name, "y[124] is");
        assert_caught(FAULTY_SPMV(name, "--type", *type, "--transpose"), "spmv-last", name,
                      "y[124] is");
    }
}

static void check_faults_behind_unusual_inputs(const char *verifier)
{
    const char *one = write_temporary_text(
        "one.mtx", "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 2\n");
    const char *nan = write_temporary_text("nan.txt", "nan\n");
    const char *inf = write_temporary_text("inf.txt", "inf\n");
    const char *five = write_temporary_text("five.txt", "5\n");
    const char *large = write_temporary_text("large.txt", "3e38\n");
    assert_caught(FAULTY_SPMV(one, "--x", nan), "spmv-unwritten", "one", "y[0] is 0");
    assert_caught(FAULTY_SPMV(one, "--x", inf), "spmv-nan", "one", "not inf");
    assert_caught(FAULTY_SPMV(one, "--x", inf), "spmv-sign", "one", "is -inf, not inf");
    assert_caught(FAULTY_SPMV(one, "--x", inf, "--type=c32"), "spmv-unwritten", "one", "is 0+0i");
    assert_caught(FAULTY_SPMV(one, "--x", large, "--type=f32"), "spmv-unwritten", "one", "is 0,");
    assert_caught(FAULTY_SPMV(one, "--y", five, "--beta", "1"), "spmv-beta", "one",
                  "y[0] is 2, not 7");
}

TEST(spmv_faults_are_caught_on_the_host_and_on_the_device)
{
    for (const char *const *verifier = WORDS("host", "device"); *verifier; verifier++) {
        check_planted_faults(*verifier);
        check_faults_behind_unusual_inputs(*verifier);
    }
}

#define FAULTY_SPATTER(...) FAULTY("spatter", "-nx", "--variant=loop", "--json", __VA_ARGS__)

TEST(gather_faults_are_caught)
{
    const char *const *words = FAULTY_SPATTER("-p0,2,5");
    run_verified(words);
    assert_caught(words, "spatter-element", "x", "dense element 0");
    assert_caught(words, "spatter-nan", "x", "dense element 0");
    assert_caught(words, "spatter-unwritten", "x", "checksum");
}

TEST(scatter_faults_are_caught)
{
    const char *const *const commands[] = {
        FAULTY_SPATTER("-kscatter", "-p0,2,5", "-w2"),
        FAULTY_SPATTER("-kmultiscatter", "-p5,2,0", "-u2,1,0", "-w2"),
        FAULTY_SPATTER("-kgs", "-g0,1,2", "-u0,2,5"),
    };
    for (size_t k = 0; k < sizeof commands / sizeof *commands; k++) {
        run_verified(commands[k]);
        for (const char *const *fault =
                 WORDS("spatter-element", "spatter-nan", "scatter-entry", "scatter-slot");
             *fault; fault++)
            assert_caught(commands[k], *fault, "x", "cell 0 holds");
        assert_caught(commands[k], "scatter-lost", "x", "cell 4096 was never written");
        assert_caught(commands[k], "scatter-stray", "x", "cell 1 holds");
    }
}

/* Later iterations overwrite all that the skipped one would have stored. */
TEST(a_skipped_middle_iteration_is_caught)
{
    const char *const *const commands[] = {
        FAULTY_SPATTER("-p0,2,5"),
        FAULTY_SPATTER("-p0,2,5", "--load-only"),
        FAULTY_SPATTER("-p0,2,5", "--load-only", "-d0"),
        FAULTY_SPATTER("-kmultigather", "-p0,2,5", "-g2,0"),
        FAULTY_SPATTER("-kscatter", "-p0,2,5", "-d0"),
        FAULTY_SPATTER("-kgs", "-g0,2", "-u1,3", "-y0"),
    };
    for (size_t k = 0; k < sizeof commands / sizeof *commands; k++) {
        run_verified(commands[k]);
        assert_caught(commands[k], "spatter-skip", "x", "checksum");
    }
    outcome run = run_expecting(1, FAULTY("spatter", "-p0", "-q3", "--variant=loop"),
                                WORDS("FAULT=spatter-skip"));
    assert_string_equal(run.out, "0              8192           FAILED         FAILED         \n");
}

TEST(a_failed_row_shows_no_figures)
{
    outcome run = run_expecting(1, FAULTY("spmv", "gen:stencil7:5"), WORDS("FAULT=spmv-nan"));
    const char *row = strstr(run.out, "\nspmv");
    assert_non_null(row);
    char time[16], speed[16], share[16], check[16];
    assert_int_equal(sscanf(row, "%*s %*s %*s %*s %15s %15s %15s %15s", time, speed, share, check),
                     4);
    assert_string_equal(time, "-");
    assert_string_equal(speed, "-");
    assert_string_equal(share, "-");
    assert_string_equal(check, "FAILED");

    run = run_expecting(1, FAULTY("spmv", "gen:stencil7:5", "--csv"), WORDS("FAULT=spmv-nan"));
    assert_contains(run.out, ",125,125,725,,,,,,,,failed,\"wrong result: y[0] is nan");
    run = run_expecting(1, FAULTY("spmv", "gen:stencil7:5", "--strategy=all"),
                        WORDS("FAULT=spmv-nan"));
    assert_contains(run.out, "-   FAILED\n");
    assert_null(strstr(run.out, "verified"));
}

int main(void)
{
    return run_cases(NULL);
}
