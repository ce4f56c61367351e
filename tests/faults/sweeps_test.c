/* The library and the command, with each allocation and each call to a driver failing in turn. */
#include "scenarios/scenarios.h"
#include "support/support.h"

#include <ferry/sparse.h>

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A second card shows a call that goes to the first by mistake. */
#define CARDS "cuda:1", "hip:1", "opencl:1"
#define EVERY_DEVICE LIST("serial", "openmp", "check", "threads", CARDS)

/* How many calls of a sweep the default tests take. */
enum { MANY = 80, SOME = 8, FEW = 3 };

static int sweep_each(const scenario *which, const char *const *devices, const char *const *details,
                      int sampled_points)
{
    int wrong = 0;
    for (; *devices; devices++) {
        const char *const *detail = details;
        int points = full_tests() ? INT_MAX : sampled_points;
        /* It makes the same two calls for each lane's stack, and they take long. */
        if (strcmp(*devices, "check") == 0)
            points = full_tests() ? MANY : FEW;
        do
            wrong += sweep_scenario(which, *devices, detail ? *detail : NULL, points);
        while (detail && *++detail);
    }
    return wrong;
}

static void devices_are_found_and_kernels_compiled(void **state)
{
    (void)state;
    assert_int_equal(sweep_each(&first_use, EVERY_DEVICE, NULL, MANY) +
                         sweep_each(&rehearsal, LIST(CARDS), NULL, MANY),
                     0);
}

static void the_runtime_recovers(void **state)
{
    (void)state;
    assert_int_equal(sweep_each(&queues_and_events, EVERY_DEVICE, NULL, MANY) +
                         sweep_each(&memory, EVERY_DEVICE, NULL, SOME) +
                         sweep_each(&views, EVERY_DEVICE, NULL, SOME) +
                         sweep_each(&launches, EVERY_DEVICE, NULL, SOME) +
                         sweep_each(&graphs, EVERY_DEVICE, NULL, SOME) +
                         sweep_each(&pool, LIST("serial", CARDS), NULL, SOME) +
                         sweep_each(&a_kernels_failure, LIST("serial", "opencl:1"), NULL, MANY),
                     0);
}

static void profilers_recover(void **state)
{
    (void)state;
    setenv("FERRY_PROFILE", "1", 1);
    setenv("KOKKOS_TOOLS_LIBS", SILENT_TOOL, 1);
    int wrong = sweep_each(&profiled_launches, LIST("serial", CARDS), NULL, SOME);
    unsetenv("FERRY_PROFILE");
    unsetenv("KOKKOS_TOOLS_LIBS");
    assert_int_equal(wrong, 0);
}

static void the_tuner_recovers(void **state)
{
    (void)state;
    setenv("FERRY_TUNING", temporary_path("tuning.txt"), 1);
    int wrong = sweep_each(&tuning, LIST("serial", "cuda:1", "opencl:1"), NULL, SOME);
    setenv("FERRY_TUNING", "off", 1);
    assert_int_equal(wrong, 0);
}

/* These see only the backend table, and hip's is cuda's. */
#define KINDS_OF_DEVICE LIST("serial", "cuda:1", "opencl:1")

static void algorithms_recover(void **state)
{
    (void)state;
    assert_int_equal(sweep_each(&scans, KINDS_OF_DEVICE, NULL, SOME) +
                         sweep_each(&solver, KINDS_OF_DEVICE, NULL, SOME) +
                         sweep_each(&sorts, KINDS_OF_DEVICE, NULL, SOME) +
                         sweep_each(&assembly, KINDS_OF_DEVICE, NULL, SOME) +
                         sweep_each(&gathers, KINDS_OF_DEVICE, NULL, FEW) +
                         sweep_each(&dense_product, KINDS_OF_DEVICE, NULL, FEW),
                     0);
}

static void sparse_plans_recover(void **state)
{
    (void)state;
    const char *strategy;
    int wrong = sweep_each(&transposed_product, KINDS_OF_DEVICE, LIST("auto", "flat"), SOME);
    for (int k = 0; (strategy = ferry_spmv_strategy_at(k)); k++)
        wrong += sweep_each(&sparse_product, LIST("serial", "cuda:1"), LIST(strategy),
                            k == 0 ? SOME : FEW);
    assert_int_equal(wrong, 0);
}

static void files_recover(void **state)
{
    (void)state;
    const char *const *host = LIST("serial");
    assert_int_equal(
        sweep_each(&matrix_file, host,
                   LIST("a.mtx", "a.csr", "a.bin", "a.bin2", "a.mtx.gz", "a.mtx.xz", "a.mtx.zst"),
                   SOME) +
            sweep_each(&vector_file, host, LIST("x.txt"), SOME) +
            sweep_each(
                &generated_matrix, host,
                LIST("gen:stencil7:3", "gen:mesh:2", "gen:banded:3", "gen:random:3", "gen:rmat:4"),
                SOME),
        0);
}

#define QUICKLY " --device DEVICE --runs 1 --no-ceiling"

static void measuring_commands_never_pass_a_failure_off(void **state)
{
    (void)state;
    write_inputs();
    assert_int_equal(
        sweep_each(&command, LIST("serial", "cuda:1"),
                   LIST("stream --size 8 --json" QUICKLY,
                        "scan --size 3 --x x.txt --output out.txt --results out.json" QUICKLY,
                        "spmv a.mtx --x x.txt --output out.txt --json" QUICKLY,
                        "spmv a.mtx gen:stencil7:2 --strategy flat" QUICKLY,
                        "survey --only launch --json" QUICKLY, "copies --size 64 --json" QUICKLY,
                        "spatter -pUNIFORM:4:1 -l 8" QUICKLY,
                        "spatter -f suite.json --json" QUICKLY,
                        "polybench atax --set NX=3,NY=4 --save out.blocks --json" QUICKLY),
                   SOME),
        0);
}

static void other_commands_never_pass_a_failure_off(void **state)
{
    (void)state;
    write_inputs();
    assert_int_equal(
        sweep_each(&listing_command, LIST("cuda:1"), LIST("devices", "devices --json"), SOME) +
            sweep_each(&command, LIST("serial"),
                       LIST("matrix info a.mtx --json", "matrix info pattern.mtx",
                            "matrix convert a.mtx out.bin2", "matrix generate stencil7:2 out.mtx",
                            "compare saved.json saved.json", "compare saved.json saved.json --json",
                            "compare saved.json saved.json saved.json --json",
                            "report saved.json saved.json saved.json -o out.html",
                            "export saved.json -o out.csv", "report saved.json -o out.html"),
                       SOME),
        0);
}

static const char *planted;

/* Goes wrong in the planted way, only after a failure. */
static void play_badly(const fixture *on)
{
    static void *volatile lost;
    ferry_queue *second;
    ferry_event *event;
    char *array;
    if (!has_failed((before_call(), ferry_open(on->device, &second)), "ferry_open")) {
        LAST_STEP(ferry_close(second));
        note("the usual result");
        return;
    }
    note(strcmp(planted, "result") == 0 ? "another result" : "the usual result");
    if (strcmp(planted, "block") == 0)
        lost = malloc(1);
    if (strcmp(planted, "mapping") == 0)
        lost = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (strcmp(planted, "file") == 0)
        EXPECT(open("/dev/null", O_RDONLY) >= 0);
    if (strcmp(planted, "array") == 0)
        STEP(FERRY_NEW(on->queue, &array, 1));
    if (strcmp(planted, "queue") == 0)
        STEP(ferry_open(on->device, &second));
    if (strcmp(planted, "event") == 0)
        STEP(ferry_event_create(on->queue, &event));
    if (strcmp(planted, "message") == 0)
        LAST_STEP(FERRY_ERROR_MEMORY);
    if (strcmp(planted, "crash") == 0)
        abort();
    (void)lost;
}

static void planted_mistakes_are_noticed(void **state)
{
    (void)state;
    const scenario bad = {"", play_badly, false};
    for (const char *const *each = LIST("nothing", "block", "mapping", "file", "array", "queue",
                                        "event", "message", "crash", "result");
         (planted = *each); each++) {
        for (call_kind kind = HEAP_CALLS; kind <= DRIVER_CALLS; kind++)
            assert_int_equal(sweep_quietly(&bad, "cuda:1", kind) > 0,
                             strcmp(planted, "nothing") != 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planted_mistakes_are_noticed),
        cmocka_unit_test(devices_are_found_and_kernels_compiled),
        cmocka_unit_test(the_runtime_recovers),
        cmocka_unit_test(profilers_recover),
        cmocka_unit_test(the_tuner_recovers),
        cmocka_unit_test(algorithms_recover),
        cmocka_unit_test(sparse_plans_recover),
        cmocka_unit_test(files_recover),
        cmocka_unit_test(measuring_commands_never_pass_a_failure_off),
        cmocka_unit_test(other_commands_never_pass_a_failure_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
