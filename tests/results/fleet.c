/* ferry compare and ferry report, of nodes that are changed copies of the sample. */
#include "sample.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NODES = 8, CPU = 0, GPU = 1 };

static json_t *nodes[NODES];

static bool is_on(json_t *result, size_t device)
{
    return !strcmp(text_at(result, "device"), device == GPU ? "cuda:0" : "openmp");
}

static void slow_down(json_t *node, size_t device, double factor)
{
    for (size_t k = 0; k < json_array_size(member(node, "results")); k++)
        if (is_on(result_at(node, k), device) && json_object_get(result_at(node, k), "seconds"))
            scale_times(result_at(node, k), factor);
}

/* Sound ones, which differ by a few percent. The sample's failed case gets a time. */
static void make_nodes(void)
{
    for (int k = 0; k < NODES; k++) {
        json_t *node = nodes[k] = load_sample(), *failed = result_at(node, SPMV_FAILED);
        json_object_set_new(member(node, "machine"), "host", json_sprintf("n%d", k));
        slow_down(node, CPU, 1 + 0.01 * (k % 3));
        slow_down(node, GPU, 1 - 0.01 * (k % 4));
        set_member(failed, "verified", "true");
        json_object_set_new(failed, "seconds",
                            json_deep_copy(member(result_at(node, GEMM_GPU), "seconds")));
    }
}

static const char *paths[NODES];

static void save_nodes(void)
{
    for (int k = 0; k < NODES; k++) {
        char name[16];
        snprintf(name, sizeof name, "%d.json", k);
        paths[k] = save(nodes[k], name);
    }
}

#define ON_FLEET(...)                                                                        \
    FERRY(__VA_ARGS__, paths[0], paths[1], paths[2], paths[3], paths[4], paths[5], paths[6], \
          paths[7])

/* Only the node of that name is an outlier, for that reason alone. */
static void assert_outlier(const char *name, const char *reason)
{
    save_nodes();
    outcome run = run_expecting(1, ON_FLEET("compare", "--json"), NULL);
    json_t *worst = json_array_get(member(run.document, "nodes"), 0);
    assert_string_equal(text_at(worst, "host"), name);
    assert_int_equal(json_array_size(member(worst, "reasons")), 1);
    assert_contains(json_string_value(json_array_get(member(worst, "reasons"), 0)), reason);
    assert_string_equal(text_at(json_array_get(member(run.document, "nodes"), 1), "verdict"),
                        "usual");
    assert_int_equal(count_in(run.err, " is an outlier: "), 1);
    run = run_expecting(1, ON_FLEET("compare"), NULL);
    assert_contains(run.out, reason);
    assert_contains(run.out, "1 of 8 nodes is an outlier.");
}

TEST(like_nodes_pass_and_show_their_spread)
{
    make_nodes();
    save_nodes();
    outcome run = run_verified(ON_FLEET("compare", "--json"));
    json_t *figure = json_array_get(member(run.document, "figures"), 0);
    assert_string_equal(text_at(figure, "device"), "cuda:0");
    assert_int_equal(integer_at(figure, "nodes"), NODES);
    /* Times of 0.97, 0.98, 0.99 and 1, twice each. */
    assert_true(fabs(real_at(figure, "least_ratio") - 0.97 / 0.98) < 1e-6);
    assert_true(fabs(real_at(figure, "most_ratio") - 1 / 0.98) < 1e-6);
    assert_true(fabs(real_at(figure, "spread") - 1.4826 * 0.010152) < 1e-5);
    assert_contains(run_verified(ON_FLEET("report", "-o-")).out,
                    "\"good\">No outlier among 8 nodes<");
}

TEST(a_slow_node_is_named_and_earns_no_green)
{
    make_nodes();
    slow_down(nodes[5], GPU, 1.6);
    /* Its own 0.99 against the median of 0.98. */
    assert_outlier("n5", "cuda:0 takes 1.62 times as long in ");
    const char *page = run_verified(ON_FLEET("report", "-o-")).out;
    assert_contains(page, "\"bad\">1 of 8 nodes is an outlier<");
    assert_null(strstr(page, "<li class=\"good\""));
    assert_contains(page, "<tbody>\n<tr><td>n5</td><td class=\"wrong\">outlier<");
    run_verified(ON_FLEET("compare", "--threshold=70"));
}

TEST(one_slow_case_must_stand_far_out)
{
    make_nodes();
    scale_times(result_at(nodes[2], STRIDE_8), 1.15);
    save_nodes();
    run_verified(ON_FLEET("compare"));
    make_nodes();
    for (int k = 0; k < NODES; k++)
        for (int copy = 0; copy < 8; copy++)
            json_array_append_new(member(nodes[k], "results"),
                                  json_deep_copy(result_at(nodes[k], STRIDE_1)));
    scale_times(result_at(nodes[2], STRIDE_8), 1.5);
    assert_outlier("n2", "times as long in spatter gather stride 8");
}

static void remove_device(json_t *node, size_t device)
{
    for (size_t k = json_array_size(member(node, "results")); k-- > 0;)
        if (is_on(result_at(node, k), device))
            json_array_remove(member(node, "results"), k);
    json_object_del(node, "skipped");
    json_array_remove(member(node, "machine.devices"), device);
}

TEST(a_missing_device_or_case_is_named)
{
    make_nodes();
    remove_device(nodes[3], GPU);
    assert_outlier("n3", "cuda:0 is missing");
    run_verified(ON_FLEET("compare", "--allow-missing"));
    make_nodes();
    json_array_remove(member(nodes[7], "results"), GEMM_CPU);
    assert_outlier("n7", "openmp lacks 1 of the usual ");
    make_nodes();
    set_member(result_at(nodes[0], GEMM_GPU), "verified", "false");
    assert_outlier("n0", "cuda:0 failed in 1 case");
}

/* A survey gives fewer threads a smaller triad, which here takes `time_factor` as long. */
static json_t *with_halved_threads(json_t *node, double time_factor)
{
    set_member(device_at(node, CPU), "compute_units", "8");
    json_t *triad = result_at(node, TRIAD_CPU);
    json_object_set_new(member(triad, "details"), "size",
                        json_integer(integer_at(triad, "details.size") / 2));
    json_object_set_new(triad, "bytes", json_real(real_at(triad, "bytes") / 2));
    scale_times(triad, time_factor);
    return node;
}

TEST(halved_threads_are_named_and_their_cases_still_compared)
{
    make_nodes();
    with_halved_threads(nodes[4], 0.5);
    assert_outlier("n4", "openmp has 8 threads, not 16");
    outcome run = run_verified(FERRY("compare", paths[1], paths[4]));
    assert_contains(run.out, "sized for 8 threads, not 16");
    assert_contains(run.err, "1 case of another size is compared by the time for equal work");

    make_nodes();
    with_halved_threads(nodes[4], 1);
    save_nodes();
    assert_contains(run_expecting(1, ON_FLEET("compare"), NULL).out, "times as long in stream");
    run = run_expecting(1, FERRY("compare", paths[1], paths[4], "--json"), NULL);
    json_t *slower = json_array_get(member(run.document, "cases"), SAMPLE_RESULTS - 1);
    assert_true(json_is_true(member(slower, "resized")));
    assert_true(fabs(real_at(slower, "ratio") - 2) < 1e-6);
}

TEST(few_nodes_do_not_excuse_each_other_and_many_slow_ones_earn_no_green)
{
    make_nodes();
    slow_down(nodes[0], GPU, 0.7);
    slow_down(nodes[2], GPU, 1.6);
    save_nodes();
    assert_contains(run_expecting(1, FERRY("compare", paths[0], paths[1], paths[2]), NULL).err,
                    "n2 is an outlier");
    make_nodes();
    for (int k = 3; k < NODES; k++)
        slow_down(nodes[k], GPU, 1.6);
    save_nodes();
    assert_contains(run_verified(ON_FLEET("compare")).out, "so the others may be slow");
    assert_null(strstr(run_verified(ON_FLEET("report", "-o-")).out, "<li class=\"good\""));
}

TEST(neither_more_memory_nor_a_check_turned_off_is_a_way_to_pass)
{
    make_nodes();
    json_t *device = device_at(nodes[1], CPU);
    json_object_set_new(device, "memory_bytes", json_real(2 * real_at(device, "memory_bytes")));
    json_array_remove(member(nodes[1], "results"), LEVEL_L1);
    json_array_remove(member(nodes[1], "results"), GEMM_CPU);
    assert_outlier("n1", "openmp lacks 1 of the usual");
    make_nodes();
    set_member(result_at(nodes[2], GEMM_CPU), "verified", "null");
    assert_outlier("n2", "openmp has no check in 1 case");
}

static void rename_device(json_t *node, size_t device, const char *name)
{
    for (size_t k = 0; k < json_array_size(member(node, "results")); k++)
        if (is_on(result_at(node, k), device))
            json_object_set_new(result_at(node, k), "device", json_string(name));
    json_object_del(node, "skipped");
    json_object_set_new(device_at(node, device), "name", json_string(name));
}

TEST(a_device_that_takes_a_lost_cards_name_is_not_held_against_cards)
{
    make_nodes();
    remove_device(nodes[0], GPU);
    rename_device(nodes[0], CPU, "opencl");
    for (int k = 1; k < NODES; k++) {
        rename_device(nodes[k], GPU, "opencl");
        rename_device(nodes[k], CPU, "opencl:1");
    }
    assert_outlier("n0", "opencl is missing: Imaginary GPU");
}

TEST(lost_memory_is_named)
{
    make_nodes();
    json_t *device = device_at(nodes[6], CPU);
    json_object_set_new(device, "memory_bytes", json_real(0.875 * real_at(device, "memory_bytes")));
    assert_outlier("n6", "GiB of memory, not ");
}

TEST(other_hardware_has_its_own_median)
{
    make_nodes();
    for (int k = 4; k < NODES; k++) {
        set_member(device_at(nodes[k], GPU), "model", k < 7 ? "\"Older <q>\"" : "\"Unique\"");
        slow_down(nodes[k], GPU, 3);
    }
    save_nodes();
    outcome run = run_verified(ON_FLEET("compare"));
    assert_contains(run.out, "3 nodes: ");
    assert_contains(run.out, "n7    alone");
    assert_null(strstr(run_verified(ON_FLEET("report", "-o-")).out, "<q>"));
    const char *none = write_temporary_text("none.json", "{\"format\": 1, \"results\": []}");
    assert_contains(run_expecting(1, FERRY("compare", none, none, none), NULL).err, "no two nodes");
}

TEST(the_first_bad_file_of_many_is_named)
{
    make_nodes();
    save_nodes();
    const char *cut = write_temporary_text("cut.json", "{"),
               *empty = write_temporary_text("empty.json", "");
    assert_usage_error(ON_FLEET("compare", SAMPLE, cut, empty), WORDS("cut.json:1"));
}

int main(void)
{
    return run_cases(NULL);
}
