/* What Kokkos tools, NVTX and FERRY_PROFILE get to see. */
#include "support/cases.h"

#include <ferry/device.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RUN_WITH(...) \
    run_program((const char *[]){PROFILED, NULL}, (const char *[]){__VA_ARGS__, NULL})

TEST(nothing_is_printed_unasked)
{
    program_result result = RUN_WITH("FERRY_DEVICE=openmp", "FERRY_PROFILE=0",
                                     "CUDA_HOME=", ("LD_LIBRARY_PATH=" TOOL_FOLDER));
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "");
    assert_string_equal(result.err, "");
    free_program_result(&result);
}

TEST(a_kokkos_tool_hears_of_everything_in_order)
{
    program_result result =
        RUN_WITH("FERRY_DEVICE=openmp", ("KOKKOS_TOOLS_LIBS=" TOOL ";for-the-tool.so"));
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "init 0 20240906\nallocate 8000 in Host\npush solve\n"
                                "for first guess on type 1\nend for 1\n");
    assert_contains(result.out, "end for 3\nreduce add_all on type 1\nend reduce 1\npop\n");
    assert_contains(
        result.out,
        "scan ferry_scan_f64 on type 1\nend scan 1\ncopy 8 from Host to Host\nfinalize\n");
    free_program_result(&result);
}

static program_result run_under_tool(const char *mode)
{
    program_result result =
        run_program((const char *[]){PROFILED, mode, NULL},
                    (const char *[]){"FERRY_DEVICE=serial", ("KOKKOS_TOOLS_LIBS=" TOOL), NULL});
    assert_int_equal(result.status, 0);
    return result;
}

TEST(a_tool_gets_one_pop_for_each_push)
{
    program_result result = run_under_tool("unbalanced");
    assert_string_equal(result.out,
                        "init 0 20240906\npush outer\npush inner\npop\npop\nfinalize\n");
    free_program_result(&result);
}

TEST(a_tool_hears_of_one_launch_at_a_time)
{
    program_result result = run_under_tool("threads");
    bool is_in_launch = false;
    int reductions = 0;
    for (char *rest = result.out, *line; (line = strtok_r(rest, "\n", &rest));) {
        if (strncmp(line, "allocate", 8) == 0)
            continue;
        assert_int_equal(strncmp(line, "end", 3) == 0, is_in_launch);
        is_in_launch = strstr(line, " on type ");
        reductions += strncmp(line, "reduce", 6) == 0;
    }
    assert_int_equal(reductions, 4 * 200);
    free_program_result(&result);
}

TEST(a_tool_that_is_not_there_is_an_error)
{
    program_result result = RUN_WITH("KOKKOS_TOOLS_LIBS=/nowhere/tool.so");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "KOKKOS_TOOLS_LIBS: /nowhere/tool.so");
    free_program_result(&result);
}

TEST(nvtx_gets_nested_ranges)
{
    program_result result = RUN_WITH("FERRY_DEVICE=serial", "NVTX_INJECTION64_PATH=a-profiler",
                                     "CUDA_HOME=", ("LD_LIBRARY_PATH=" TOOL_FOLDER));
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "[solve:[first guess:][first guess:][first guess:][add_all:]]");
    free_program_result(&result);
}

TEST(the_table_has_calls_and_times_on_every_device)
{
    const ferry_device *device;
    for (int k = 0; (device = ferry_device_at(k)); k++) {
        char choice[64];
        snprintf(choice, sizeof choice, "FERRY_DEVICE=%s", device->name);
        program_result result = RUN_WITH(choice, "FERRY_PROFILE=1");
        assert_int_equal(result.status, 0);
        assert_contains(result.err, " add_all\n");
        char *row = strstr(result.err, " first guess\n");
        assert_non_null(row);
        while (*row != '\n')
            row--;
        assert_true(strtod(row, &row) >= 0);
        assert_int_equal(strtol(strchr(row, '%') + 1, &row, 10), 3);
        assert_true(strtod(row, &row) > 0);
        assert_memory_equal(row + 2, device->name, strlen(device->name));
        free_program_result(&result);
    }
}

int main(void)
{
    return run_cases(NULL);
}
