/* What is compiled, how often, and on which threads. Each trial has a process and a cache of its
 * own. One that needs two compilations at once hangs without them, until its alarm ends it. */
#include "compiling_kernels.h"
#include "drivers/card.h"
#include "kernels.h"
#include "runtime/jit/functions.h"
#include "support/cases.h"

#include <ferry/cg.h>
#include <ferry/compile.h>
#include <ferry/graph.h>
#include <ferry/scan.h>
#include <ferry/view.h>

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COUNT = 8, TOTAL = COUNT * (COUNT - 1) / 2, THREADS = 8, HUNG_SECONDS = 120, MOST = 64 };

#define CHECK(condition) ((condition) ? (void)0 : give_up(#condition, __LINE__))
#define MUST(call) CHECK((call) == FERRY_OK)

static const char *device;
static ferry_queue *queue;
static int64_t *x;

/* The start of each text that a compiler got, which holds its directives. */
static char headings[MOST][256];
static atomic_int compilations, started_threads;
static void (*while_compiling)(void);

static _Noreturn void give_up(const char *condition, int line)
{
    fprintf(stderr, "line %d, on %s: expected %s; the last message is: %s\n", line, device,
            condition, ferry_error());
    _exit(1);
}

static void note_compilation(const char *source)
{
    const int place = compilations++;
    CHECK(place < MOST);
    snprintf(headings[place], sizeof *headings, "%.255s", source);
    if (while_compiling)
        while_compiling();
}

static int compilations_with(const char *words)
{
    int count = 0;
    for (int k = 0; k < compilations; k++)
        count += strstr(headings[k], words) != NULL;
    return count;
}

static int ending_of(pid_t child)
{
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child ? status : -1;
}

static void open_device(const char *name)
{
    device = name;
    MUST(ferry_open(device, &queue));
    MUST(FERRY_NEW(queue, &x, COUNT));
}

static void run_trial(const char *name, const char *cache, void (*trial)(void))
{
    setenv("FERRY_CACHE_DIR", temporary_path(cache), 1);
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL); /* cmocka would go on with its cases */
        alarm(HUNG_SECONDS);
        on_compilation = note_compilation;
        open_device(name);
        trial();
        _exit(0);
    }
    assert_int_equal(ending_of(child), 0);
}

static void run_on_each_card(const char *cache, void (*trial)(void))
{
    run_trial("cuda", cache, trial);
    run_trial("hip", cache, trial);
    run_trial("opencl", cache, trial);
}

static void *launch_number(void *unused)
{
    int64_t total = 0;
    started_threads++;
    MUST(number(queue, ferry_range(COUNT), false, x, &total));
    CHECK(total == TOTAL);
    return unused;
}

static ferry_status reverse_on(ferry_queue *on, int64_t *array)
{
    return reverse(on, ferry_with_scratch(ferry_teams(1, 32), COUNT * sizeof *x), COUNT, array);
}

static void launch_both(void)
{
    launch_number(NULL);
    MUST(reverse_on(queue, x));
}

static void launch_one_by_one(void)
{
    launch_number(NULL);
    CHECK(compilations == 1 && compilations_with("#define number_is_wanted_") == 1);
    launch_both();
    CHECK(compilations == 2 && compilations_with("#define reverse_is_wanted_") == 1);
}

static void launch_without_compiling(void)
{
    launch_both();
    CHECK(compilations == 0);
}

TEST(a_launch_compiles_its_own_kernel_and_caches_it)
{
    run_on_each_card("own", launch_one_by_one);
    run_on_each_card("own", launch_without_compiling);
}

static void fill_cache(void)
{
    const char *text;
    for (int k = 0; (text = ferry_kernel_file_at(k)) && !strstr(text, "told to stop"); k++) {
    }
    function_names = "number_kernel;reverse_kernel";
    MUST(ferry_compile(device, text, NULL, NULL));
}

TEST(what_is_compiled_ahead_for_opencl_serves_its_launches)
{
    run_trial("opencl", "ahead", fill_cache);
    run_trial("opencl", "ahead", launch_without_compiling);
}

static void await_second_compilation(void)
{
    while (compilations < 2)
        sched_yield();
}

static void launch_both_at_once(void)
{
    pthread_t other;
    while_compiling = await_second_compilation;
    CHECK(pthread_create(&other, NULL, launch_number, NULL) == 0);
    MUST(reverse_on(queue, x));
    pthread_join(other, NULL);
}

TEST(different_kernels_compile_at_once)
{
    run_on_each_card("different", launch_both_at_once);
}

static void await_all_threads(void)
{
    while (started_threads < THREADS)
        sched_yield();
    usleep(20000); /* for them to get as far as they can */
}

static void launch_in_a_crowd(void)
{
    pthread_t threads[THREADS];
    while_compiling = await_all_threads;
    for (int k = 0; k < THREADS; k++)
        CHECK(pthread_create(&threads[k], NULL, launch_number, NULL) == 0);
    for (int k = 0; k < THREADS; k++)
        pthread_join(threads[k], NULL);
    CHECK(compilations == 1);
}

TEST(a_crowd_compiles_one_kernel_once)
{
    run_on_each_card("crowd", launch_in_a_crowd);
}

static ferry_status rehearse_both(ferry_queue *stand_in, void *total)
{
    FERRY_TRY(number(stand_in, ferry_range(COUNT), false, x, total));
    return reverse_on(stand_in, NULL);
}

/* With one processor, one thread does all. */
static void require_parallel_compilations(void)
{
    cpu_set_t allowed;
    CHECK(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
    while_compiling = CPU_COUNT(&allowed) > 1 ? await_second_compilation : NULL;
}

static void rehearse_and_launch(void)
{
    int64_t total = -1, before[COUNT] = {0}, after[COUNT];
    MUST(ferry_copy(queue, x, before, sizeof before));
    require_parallel_compilations();
    MUST(ferry_rehearse(queue, rehearse_both, &total));
    MUST(ferry_copy(queue, after, x, sizeof after));
    CHECK(compilations == 2 && total == -1 && memcmp(before, after, sizeof after) == 0);
    launch_both();
    CHECK(compilations == 2);
}

TEST(a_rehearsal_compiles_in_parallel_and_runs_nothing)
{
    run_on_each_card("rehearsed", rehearse_and_launch);
}

static ferry_status set_to_many_values(ferry_queue *on, void *unused)
{
    (void)unused;
    for (int value = 0; value < MAX_CONSTANT_SETS + 4; value++)
        FERRY_TRY(set_to(on, ferry_range(COUNT), value, x));
    return FERRY_OK;
}

static void rehearse_many_values(void)
{
    MUST(ferry_rehearse(queue, set_to_many_values, NULL));
    MUST(set_to_many_values(queue, NULL));
    CHECK(compilations == MAX_CONSTANT_SETS + 1);
    for (int value = 0; value < MAX_CONSTANT_SETS; value++) {
        char bytes[64];
        snprintf(bytes, sizeof bytes, "set_to_value_bytes_ %d,0,0,0,", value);
        CHECK(compilations_with(bytes) == 1);
    }
}

TEST(the_first_values_become_constants_whichever_compiles_first)
{
    run_trial("cuda", "values", rehearse_many_values);
}

static ferry_status try_other_calls(ferry_queue *stand_in, void *unused)
{
    (void)unused;
    int64_t host[COUNT] = {0};
    ferry_spmv_plan *plan;
    ferry_event *event;
    MUST(ferry_copy(stand_in, x, host, sizeof host));
    MUST(ferry_fill(stand_in, x, COUNT, host, sizeof *host));
    MUST(ferry_wait(stand_in));
    CHECK(ferry_copy(stand_in, host, x, sizeof host) == FERRY_ERROR_ARGUMENT);
    const ferry_csr sizes = {.rows = 1 << 20,
                             .cols = 1 << 20,
                             .entries = 1 << 24,
                             .offset_type = FERRY_I32,
                             .value_type = FERRY_F32};
    const ferry_spmv_options options = {.strategy = "adaptive"};
    CHECK(ferry_spmv_plan_create(stand_in, &sizes, &options, &plan) == FERRY_ERROR_UNSUPPORTED &&
          !plan);
    MUST(ferry_event_create(stand_in, &event));
    CHECK(ferry_event_record(stand_in, event) == FERRY_ERROR_ARGUMENT);
    ferry_event_destroy(event);
    MUST(ferry_copy(queue, host, x, sizeof host));
    CHECK(host[COUNT - 1] == COUNT - 1);
    /* The real queue works meanwhile, even for a kernel that is new to it. */
    MUST(reverse_on(queue, x));
    MUST(reverse_on(queue, x));
    return number(stand_in, ferry_teams(1, 5000), false, NULL, NULL);
}

static void rehearse_other_calls(void)
{
    launch_number(NULL);
    CHECK(ferry_rehearse(queue, try_other_calls, NULL) == FERRY_ERROR_ARGUMENT &&
          strstr(ferry_error(), "kernel number"));
    CHECK(compilations_with("ferry_fill_64_is_wanted_") == 1);
    CHECK(compilations_with("ferry_spmv_summed_tiles_f32_is") == 1);
    CHECK(compilations_with("ferry_spmv_add_carries_f32_is") == 1);
    CHECK(ferry_rehearse(queue, NULL, NULL) == FERRY_ERROR_ARGUMENT);
    CHECK(ferry_rehearse(NULL, try_other_calls, NULL) == FERRY_ERROR_ARGUMENT);
}

static void rehearse_in_vain(void)
{
    MUST(ferry_rehearse(queue, try_other_calls, NULL));
}

TEST(a_stand_in_refuses_what_needs_results)
{
    run_trial("cuda", "refusals", rehearse_other_calls);
    run_trial("serial", "refusals", rehearse_in_vain);
}

typedef struct {
    ferry_spmv_plan *plan;
    ferry_cg *solver;
    ferry_graph *graph;
    double *in, *out;
} queueless;

/* None of the first four calls is given the stand-in. */
static ferry_status try_queueless_calls(ferry_queue *stand_in, void *context)
{
    const queueless *with = context;
    const ferry_cg_report *report;
    MUST(ferry_spmv_f64(with->plan, 1, with->in, 1, with->out));
    const ferry_c64 one = {1, 0};
    MUST(ferry_spmm(with->plan, FERRY_ROW_MAJOR, 1, one, with->in, 1, one, with->out, 1));
    MUST(ferry_graph_replay(with->graph));
    CHECK(ferry_cg_solve_f64(with->solver, with->in, with->out, 0, 1, &report) ==
          FERRY_ERROR_ARGUMENT);
    int64_t host[2] = {0};
    FERRY_VIEW(int64_t, 1) on_host;
    MUST(ferry_view_wrap(&on_host, host, 2));
    CHECK(ferry_view_fill(stand_in, on_host, 5) == FERRY_ERROR_ARGUMENT && host[0] == 0);
    return ferry_scan_i64(stand_in, FERRY_INCLUSIVE, COUNT, x, x, host);
}

static void rehearse_queueless_calls(queueless with)
{
    const double ones[COUNT] = {1, 1, 1, 1, 1, 1, 1, 1};
    double found[COUNT];
    MUST(ferry_copy(queue, with.out, ones, sizeof ones));
    MUST(ferry_graph_begin(queue));
    MUST(ferry_fill(queue, with.out, COUNT, &(double){0}, sizeof(double)));
    MUST(ferry_graph_end(queue, &with.graph));
    MUST(ferry_rehearse(queue, try_queueless_calls, &with));
    MUST(ferry_copy(queue, found, with.out, sizeof found));
    for (int i = 0; i < COUNT; i++)
        CHECK(found[i] == 1);
}

static void plan_and_solve(void)
{
    int32_t offsets[COUNT + 1] = {0}, columns[COUNT];
    double values[COUNT], *b, *solution;
    for (int row = 0; row < COUNT; row++) {
        offsets[row + 1] = row + 1;
        columns[row] = row;
        values[row] = row + 1;
    }
    const ferry_csr matrix = {.rows = COUNT,
                              .cols = COUNT,
                              .entries = COUNT,
                              .offset_type = FERRY_I32,
                              .value_type = FERRY_F64,
                              .offsets = offsets,
                              .columns = columns,
                              .values = values};
    ferry_spmv_plan *plan;
    ferry_cg *solver;
    const ferry_cg_report *report;
    require_parallel_compilations();
    MUST(ferry_spmv_plan_create(queue, &matrix, NULL, &plan));
    CHECK(compilations_with("ferry_spmv_tiles_f64_is") == 1);
    CHECK(compilations_with("ferry_spmv_code_tiles_is") == 1);
    MUST(ferry_cg_create(plan, NULL, &solver));
    const int ahead = compilations - compilations_with("define ferry_fill_");
    MUST(FERRY_NEW(queue, &b, COUNT));
    MUST(FERRY_NEW(queue, &solution, COUNT));
    MUST(ferry_copy(queue, b, values, sizeof values));
    MUST(ferry_cg_solve_f64(solver, b, solution, 1e-8, 100, &report));
    CHECK(report->solved && compilations == ahead + compilations_with("define ferry_fill_"));
    rehearse_queueless_calls((queueless){plan, solver, NULL, b, solution});
}

TEST(a_plan_and_a_solver_compile_their_kernels_ahead_and_never_run_in_a_rehearsal)
{
    run_trial("cuda", "solver", plan_and_solve);
}

static void never_finish(void)
{
    for (;;)
        pause();
}

static void *rehearse_for_ever(void *unused)
{
    MUST(ferry_rehearse(queue, rehearse_both, NULL));
    return unused;
}

/* One thread compiles, and another waits for its kernel. */
static void start_endless_compilations(void)
{
    pthread_t thread;
    while_compiling = never_finish;
    CHECK(pthread_create(&thread, NULL, rehearse_for_ever, NULL) == 0);
    while (compilations == 0)
        sched_yield();
    CHECK(pthread_create(&thread, NULL, launch_number, NULL) == 0);
    while (started_threads == 0)
        sched_yield();
}

static void fork_and_exit(void)
{
    start_endless_compilations();
    const pid_t child = fork();
    if (child == 0) {
        alarm(HUNG_SECONDS);
        while_compiling = NULL;
        CHECK(reverse_on(queue, x) == FERRY_ERROR_DEVICE);
        open_device("hip");
        MUST(ferry_rehearse(queue, rehearse_both, NULL));
        launch_both();
        _exit(0);
    }
    CHECK(ending_of(child) == 0);
    exit(0);
}

static int general_forms(void)
{
    return compilations_with("FERRY_INPUTS_MAY_ALIAS_");
}

static void add_beyond_device_memory(void)
{
    const int is_amd = strcmp(device, "hip") == 0;
    double *own, *pinned, **table;
    MUST(FERRY_NEW(queue, &own, COUNT));
    MUST(FERRY_NEW(queue, &table, 1));
    MUST(FERRY_NEW_IN(queue, FERRY_PINNED_MEMORY, &pinned, COUNT));
    MUST(ferry_copy(queue, table, &pinned, sizeof pinned));
    MUST(reverse_on(queue, (int64_t *)(void *)pinned));
    MUST(count_in(queue, ferry_range(1), own));
    CHECK(compilations == 2 && general_forms() == 0);
    MUST(count_in(queue, ferry_range(1), pinned));
    CHECK(general_forms() == is_amd);
    MUST(count_through(queue, ferry_range(1), table));
    CHECK(general_forms() == 2 * is_amd);
    MUST(count_at(queue, ferry_range(1), (intptr_t *)(void *)table));
    CHECK(general_forms() == 3 * is_amd);
}

/* The stand-in is a gfx90a, whose own floating-point atomics do nothing there. */
TEST(only_amd_takes_the_general_form_for_atomics_that_may_reach_pinned_memory)
{
    run_trial("hip", "pinned", add_beyond_device_memory);
    run_trial("cuda", "pinned", add_beyond_device_memory);
}

TEST(a_process_may_fork_and_exit_while_others_compile)
{
    run_trial("cuda", "endless", fork_and_exit);
}

int main(void)
{
    return run_cases(NULL);
}
