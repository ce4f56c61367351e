/* `ferry compile` for the CPU and OpenCL. tests/gpu/compile_test.c has the GPUs' targets. */
#include "invoke.h"

#include <string.h>

/* No compiler can vectorise a call of `opaque`, whose body it does not see. */
static const char loops[] =
    "#include <ferry/kernel.h>\n"
    "__attribute__((const)) float opaque(float);\n"
    "FERRY_KERNEL(stream, (FERRY_INOUT(float), y)) { FERRY_FOR(i, j) y[j] *= 2; }\n"
    "FERRY_KERNEL(calling, (FERRY_IN(float), x), (FERRY_RESULT(float), s))\n"
    "{ FERRY_REDUCE(i, FERRY_SUM(float, s)) s += opaque(x[i]); }\n"
    "FERRY_KERNEL(highest, (FERRY_IN(float), x), (FERRY_RESULT(float), s))\n"
    "{ FERRY_REDUCE(i, FERRY_MAX(float, s)) s = x[i] > s ? x[i] : s; }\n"
    "FERRY_KERNEL(nested, (FERRY_INOUT(int), y))\n"
    "{ FERRY_FOR(i) for (int k = 0, n = y[i]; k < n; k++) y[99 * i + k] += k; }\n"
    "FERRY_KERNEL(either, (int, flag), (FERRY_IN(float), x), (FERRY_RESULT(float), s))\n"
    "{ FERRY_REDUCE(i, FERRY_SUM(float, s)) s += flag ? opaque(x[i]) : x[i]; }\n";

/* An old clang is allowed no tests for overlap, so only the copy with restrict inputs vectorises.
 */
#if defined(__clang__) && __clang_major__ < 19
#define IF_INPUTS_MAY_OVERLAP "partly"
#else
#define IF_INPUTS_MAY_OVERLAP "yes"
#endif

static json_t *loop_at(json_t *list, size_t index, int line, const char *kernel, const char *form)
{
    json_t *loop = json_array_get(list, index);
    assert_non_null(loop);
    assert_contains(text_at(loop, "file"), "my loops.c");
    assert_int_equal(integer_at(loop, "line"), line);
    assert_string_equal(text_at(loop, "kernel"), kernel);
    assert_string_equal(text_at(loop, "loop"), form);
    return loop;
}

static void assert_scalar(json_t *loop, const char *reason)
{
    assert_string_equal(text_at(loop, "vectorised"), "no");
    assert_null(json_object_get(loop, "width"));
    assert_contains(text_at(loop, "reason"), reason);
}

TEST(the_cpu_target_tells_which_loops_vectorise)
{
    const char *file = write_temporary_text("my loops.c", loops);
    json_t *document =
        run_expecting(0, FERRY("compile", file, "--target=cpu", "--cc", C_COMPILER, "--json"), NULL)
            .document;
    json_t *list = member(document, "loops");
    assert_int_equal(json_array_size(list), 6);

    json_t *stream = loop_at(list, 0, 3, "stream", "FERRY_FOR");
    assert_string_equal(text_at(stream, "vectorised"), "yes");
    const char *pass = text_at(document, "instruction_set");
    bool counts_floats = strcmp(text_at(stream, "width_unit"), "iterations") == 0;
    assert_int_equal(integer_at(stream, "width") * (counts_floats ? 4 : 1),
                     strcmp(pass, "avx512") == 0 ? 64
                     : strcmp(pass, "avx2") == 0 ? 32
                                                 : 16);
    /* Ferry's own loop over the accumulators, on the same line, does vectorise. */
    assert_scalar(loop_at(list, 1, 5, "calling", "FERRY_REDUCE"), "call");
    assert_string_equal(text_at(loop_at(list, 2, 7, "highest", "FERRY_REDUCE"), "vectorised"),
                        IF_INPUTS_MAY_OVERLAP);
    assert_scalar(loop_at(list, 3, 9, "nested", "FERRY_FOR"), "holds another loop");
    assert_string_equal(text_at(loop_at(list, 4, 9, "nested", "for"), "vectorised"), "yes");
    assert_string_not_equal(text_at(loop_at(list, 5, 11, "either", "FERRY_REDUCE"), "vectorised"),
                            "yes");
}

static const char *scaling_file(void)
{
    return write_temporary_text("scale.c", "#include <ferry/kernel.h>\n"
                                           "FERRY_KERNEL(scale, (FERRY_INOUT(float), y))\n"
                                           "{ FERRY_FOR(i) y[i] *= FACTOR; }\n");
}

static const char *file_with_slip(void)
{
    return write_temporary_text("slip.c", "#include <ferry/kernel.h>\n"
                                          "FERRY_KERNEL(k, (int n)) {}\n");
}

TEST(the_users_options_hold_and_a_bad_file_spares_the_others)
{
    outcome run = run_expecting(2,
                                FERRY("compile", file_with_slip(), scaling_file(), "-DFACTOR=2",
                                      "--target=cpu", "--cc", "cc  -O0"),
                                NULL);
    assert_contains(run.err, "slip.c:2: error: a kernel's parameter is (type, name)");
    assert_contains(run.out, "scale.c:3  scale   FERRY_FOR  no ");
    assert_contains(run.out, "by `cc -O0`");
}

TEST(the_cpu_target_refuses_bad_requests)
{
    const char *file = scaling_file();
    assert_usage_error(FERRY("compile", "--target=cpu"), WORDS("needs a kernel file"));
    assert_usage_error(FERRY("compile", FERRY_PROGRAM, "--target=cpu"), WORDS("needs C source"));
    assert_usage_error(FERRY("compile", file, "--target=cpu", "--cache=x"), WORDS("--cache"));
    assert_usage_error(FERRY("compile", file, "--target=cpu", "--cc=-O3"),
                       WORDS("starts with a compiler"));
    assert_usage_error(FERRY("compile", file, "--target=cpu", "--cc=absent-cc"),
                       WORDS("absent-cc", "No such file"));
}

TEST(opencl_names_the_users_line)
{
    if (ferry_probe_backend("opencl") != FERRY_OK)
        skip_because("there is no OpenCL device");
    const char *bad = write_temporary_text("bad.c", "#include <ferry/kernel.h>\n"
                                                    "FERRY_KERNEL(k, (FERRY_OUT(int), x))\n"
                                                    "{ int *p = x; FERRY_FOR(i) p[i] = 1; }\n");
    outcome run = run_expecting(
        2, FERRY("compile", bad, scaling_file(), "-DFACTOR=2", "--target=opencl"), NULL);
    assert_contains(run.err, "bad.c:3");
    assert_contains(run.err, "FERRY_GLOBAL");
    assert_contains(run.out, "scale.c\n");
    assert_contains(run.out, "1 file compiled for opencl");
}

TEST(opencl_needs_a_device)
{
    assert_usage_error(FERRY("compile", scaling_file(), "--target=opencl:63"),
                       WORDS("--target opencl:63 needs a device"));
}

int main(void)
{
    return run_cases(NULL);
}
