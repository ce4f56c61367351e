/* How a kernel file reaches each compiler, and how the compilers' errors come back. */
#include "host_only_kernels.h"
#include "sample.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

TEST(includes_and_definitions_reach_every_device)
{
    const ferry_device *device;
    for (int k = 0; (device = ferry_device_at(k)); k++) {
        char choice[64];
        snprintf(choice, sizeof choice, "FERRY_DEVICE=%s", device->name);
        run_sample((const char *[]){choice, NULL}, "");
    }
}

static ferry_status call_on(const char *device, int *line)
{
    ferry_queue *queue;
    assert_ok(ferry_open(device, &queue));
    ferry_status status = call_c_library(queue, ferry_range(1), line);
    assert_ok(ferry_close(queue));
    return status;
}

static const char *place_of_call(void)
{
    static char place[64];
    int line;
    assert_ok(call_on("serial", &line));
    snprintf(place, sizeof place, "host_only_kernels.c:%d", line);
    return place;
}

TEST(an_opencl_error_names_the_users_line)
{
    if (ferry_probe_backend("opencl") != FERRY_OK) {
        print_message("skipped: %s\n", ferry_error());
        skip();
    }
    int line;
    const char *place = place_of_call();
    assert_refused(call_on("opencl", &line), FERRY_ERROR_COMPILE, place);
    assert_contains(ferry_error(), "call_c_library");
}

static void assert_ferry_cc_says(const char *source, int status, const char *words)
{
    const char *object = temporary_path("my kernels.o");
    unlink(object);
    program_result result = run_program(
        (const char *[]){FERRY_CC, COMPILER, "-I", INCLUDE_FOLDER, "-c",
                         write_temporary_text("my kernels.c", source), "-o", object, NULL},
        NULL);
    assert_contains(result.err, words);
    assert_int_equal(result.status, status);
    assert_int_equal(access(object, F_OK) == 0, status == 0);
    free_program_result(&result);
}

TEST(ferry_cc_takes_files_as_people_save_them)
{
    assert_ferry_cc_says("\xEF\xBB\xBF#include <ferry/kernel.h>\r\n"
                         "FERRY_KERNEL(k) { FERRY_FOR(i) {} }",
                         0, "");
}

TEST(ferry_cc_explains_its_failures)
{
    assert_ferry_cc_says("#include <ferry/kernel.h>\n\nFERRY_KERNEL(k) { missing = 1; }\n", 1,
                         "my kernels.c:3");
    assert_ferry_cc_says("#include \"absent.h\"\n", 1, "absent.h");
#ifdef __x86_64__
    assert_ferry_cc_says("int shared(void) { return 1; }\n", 1, "`shared` is not static");
#endif
}

int main(void)
{
    return run_cases(NULL);
}
