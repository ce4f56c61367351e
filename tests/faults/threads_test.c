/* Many host threads at once, under ThreadSanitizer, which fails the program at its end if it saw a
 * race or locks taken in two orders. */
#include "kernels.h"
#include "search.h"
#include "support/support.h"

#include <ferry/compile.h>
#include <ferry/graph.h>
#include <ferry/scan.h>
#include <ferry/tune.h>
#include <ferry/view.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 16, COUNT = 1200 };

static const char *const devices[] = {"serial", "cuda:1", "hip:1", "opencl:1", "threads", "openmp"};
enum { DEVICE_COUNT = sizeof devices / sizeof *devices };

typedef ferry_status task(int thread);

typedef struct {
    pthread_t id;
    int number;
    task *work;
    char failure[512];
} worker;

static pthread_barrier_t start_line;
static const char *device;
static ferry_queue *shared_queue;
static ferry_event *shared_events[2];

#define CHECK(condition) \
    FERRY_TRY((condition) ? FERRY_OK : ferry_fail(FERRY_ERROR_KERNEL, "expected %s", #condition))

static void *run_worker(void *context)
{
    worker *self = context;
    pthread_barrier_wait(&start_line);
    for (int round = 0; round < (full_tests() ? 50 : 2) && !*self->failure; round++) {
        if (self->work(self->number) != FERRY_OK)
            snprintf(self->failure, sizeof self->failure, "failed: %.500s", ferry_error());
    }
    return NULL;
}

static void run_on_all_threads(task *work)
{
    worker workers[THREADS];
    pthread_barrier_init(&start_line, NULL, THREADS);
    for (int k = 0; k < THREADS; k++) {
        workers[k] = (worker){.number = k, .work = work};
        assert_int_equal(pthread_create(&workers[k].id, NULL, run_worker, &workers[k]), 0);
    }
    for (int k = 0; k < THREADS; k++)
        pthread_join(workers[k].id, NULL);
    pthread_barrier_destroy(&start_line);
    for (int k = 0; k < THREADS; k++)
        assert_string_equal(workers[k].failure, "");
}

static void run_on_each_device(task *work)
{
    for (int k = 0; k < DEVICE_COUNT; k++) {
        device = devices[k];
        assert_ok(ferry_open(device, &shared_queue));
        for (int e = 0; e < 2; e++)
            assert_ok(ferry_event_create(shared_queue, &shared_events[e]));
        run_on_all_threads(work);
        for (int e = 0; e < 2; e++)
            ferry_event_destroy(shared_events[e]);
        assert_ok(ferry_close(shared_queue));
    }
}

/* Each thread has its own sizes, so the queue's workspace and buffer grow while others use them. */
static ferry_status compute(ferry_queue *queue, int thread)
{
    typedef FERRY_VIEW(int64_t, 2) grid;
    ferry_index count = COUNT / THREADS * (thread + 1);
    int64_t *x, total = 0, scanned = 0, corner[4];
    FERRY_TRY(FERRY_NEW(queue, &x, count));
    ferry_push_region("computing");
    FERRY_TRY(number(queue, ferry_range(count), false, x, &total));
    ferry_pop_region();
    FERRY_TRY(ferry_scan_i64(queue, FERRY_INCLUSIVE, count, x, x, &scanned));
    CHECK(total == count * (count - 1) / 2 && scanned == total);
    FERRY_TRY(ferry_fill(queue, x, 1, &count, sizeof count));
    grid whole, part, host;
    FERRY_TRY(ferry_view_wrap(&whole, x, 3, 3));
    FERRY_TRY(ferry_subview(&part, whole, ferry_span(0, 2), ferry_span(0, 2)));
    FERRY_TRY(ferry_view_wrap(&host, corner, 2, 2));
    FERRY_TRY(ferry_view_copy(queue, host, part));
    CHECK(corner[0] == count && corner[1] == 1 && corner[2] == 6 && corner[3] == 10);
    return ferry_free(queue, x);
}

static ferry_status launch_both(ferry_queue *stand_in, void *unused)
{
    (void)unused;
    FERRY_TRY(reverse(stand_in, ferry_teams(1, FERRY_AUTO), 0, NULL));
    return number(stand_in, ferry_range(COUNT), false, NULL, NULL);
}

static ferry_status use_for_the_first_time(int thread)
{
    ferry_queue *queue;
    FERRY_TRY(ferry_open(thread < 2 * DEVICE_COUNT ? devices[thread / 2] : "auto", &queue));
    if (thread % 2)
        FERRY_TRY(ferry_rehearse(queue, launch_both, NULL));
    FERRY_TRY(compute(queue, thread));
    return ferry_close(queue);
}

static void probing_and_compiling_happen_once(void **state)
{
    (void)state;
    run_on_all_threads(use_for_the_first_time);
}

static ferry_status use_shared_queue(int thread)
{
    return compute(shared_queue, thread);
}

static void threads_share_a_queue(void **state)
{
    (void)state;
    run_on_each_device(use_shared_queue);
}

/* Half of the threads record and replay while the others launch. */
static ferry_status use_graphs(int thread)
{
    if (thread % 2)
        return compute(shared_queue, thread);
    const ferry_index count = COUNT - thread;
    int64_t *x, total = 0, scanned = 0;
    ferry_graph *graph;
    FERRY_TRY(FERRY_NEW(shared_queue, &x, count));
    FERRY_TRY(ferry_graph_begin(shared_queue));
    FERRY_TRY(number(shared_queue, ferry_range(count), true, x, &total));
    FERRY_TRY(ferry_scan_i64(shared_queue, FERRY_INCLUSIVE, count, x, x, &scanned));
    FERRY_TRY(ferry_graph_end(shared_queue, &graph));
    FERRY_TRY(ferry_graph_set(graph, "number", "stops", &(int32_t){false}, sizeof(int32_t)));
    FERRY_TRY(ferry_graph_replay(graph));
    CHECK(total == count * (count - 1) / 2 && scanned == total);
    ferry_graph_destroy(graph);
    return ferry_free(shared_queue, x);
}

static void threads_record_on_one_queue(void **state)
{
    (void)state;
    run_on_each_device(use_graphs);
}

static ferry_status use_events(int thread)
{
    ferry_queue *own;
    double seconds;
    ferry_event *first = shared_events[thread % 2], *second = shared_events[1 - thread % 2];
    FERRY_TRY(ferry_open(device, &own));
    FERRY_TRY(ferry_event_wait(first));
    FERRY_TRY(ferry_event_record(own, first));
    FERRY_TRY(ferry_queue_after(shared_queue, first));
    FERRY_TRY(ferry_event_record(shared_queue, second));
    FERRY_TRY(ferry_queue_after(own, second));
    FERRY_TRY(ferry_event_seconds(first, second, &seconds));
    return ferry_close(own);
}

static void threads_share_events(void **state)
{
    (void)state;
    run_on_each_device(use_events);
}

/* Together they hold enough to make the table of allocations move. */
static ferry_status allocate_and_free(int thread)
{
    enum { ARRAYS = 12 };
    int *arrays[ARRAYS], found;
    for (int k = 0; k < ARRAYS; k++) {
        FERRY_TRY(FERRY_NEW_IN(shared_queue, k % 3 ? FERRY_DEVICE_MEMORY : FERRY_HOST_MEMORY,
                               &arrays[k], 1));
        FERRY_TRY(ferry_copy(shared_queue, arrays[k], &thread, sizeof thread));
    }
    for (int k = 0; k < ARRAYS; k++) {
        FERRY_TRY(ferry_copy(shared_queue, &found, arrays[k], sizeof found));
        CHECK(found == thread);
        FERRY_TRY(ferry_free(shared_queue, arrays[k]));
    }
    return FERRY_OK;
}

static void threads_allocate_and_free(void **state)
{
    (void)state;
    run_on_each_device(allocate_and_free);
}

FERRY_TUNABLE(rows, 1, 2);

/* One searches on the shared queue and one on its own, while the rest look values up. */
static ferry_status tune_or_look_up(int thread)
{
    if (thread >= 2) {
        for (int k = 0; k < 200; k++) {
            CHECK(ferry_tuned(shared_queue, "number", &rows, 4, 1) > 0);
            sched_yield();
        }
        return ferry_tuning_file(NULL);
    }
    ferry_queue *own;
    int64_t numbers[4];
    FERRY_TRY(ferry_open("serial", &own));
    FERRY_TRY(tune_numbering(thread ? own : shared_queue, "number", numbers));
    return ferry_close(own);
}

static void threads_look_up_while_others_search(void **state)
{
    (void)state;
    assert_ok(ferry_open("serial", &shared_queue));
    run_on_all_threads(tune_or_look_up);
    assert_ok(ferry_close(shared_queue));
}

enum { MOST_NEWCOMERS = 8 };

typedef struct {
    pthread_t ids[MOST_NEWCOMERS];
    int started, finished;
} newcomers;

static void *ask_for_a_new_size_class(void *context)
{
    int *finished = &((newcomers *)context)->finished;
    ferry_index size = (ferry_index)1024 << 2 * __atomic_load_n(finished, __ATOMIC_RELAXED);
    ferry_tuned(shared_queue, "newcomer", &rows, size, 1);
    __atomic_fetch_add(finished, 1, __ATOMIC_RELAXED);
    return NULL;
}

/* The wait is relaxed, so that it does not order the newcomer before what the search reads next. */
static void let_a_newcomer_ask(void *context, const ferry_candidate *reported)
{
    (void)reported;
    newcomers *all = context;
    assert_in_range(all->started, 0, MOST_NEWCOMERS - 1);
    assert_int_equal(pthread_create(&all->ids[all->started++], NULL, ask_for_a_new_size_class, all),
                     0);
    while (__atomic_load_n(&all->finished, __ATOMIC_RELAXED) < all->started)
        sched_yield();
}

static ferry_status ask_for_rows(void *context)
{
    (void)context;
    CHECK(ferry_tuned(shared_queue, "searched", &rows, 4, 1) > 0);
    return FERRY_OK;
}

static void threads_ask_between_candidates(void **state)
{
    (void)state;
    newcomers all = {0};
    ferry_search search = {.seconds = 60,
                           .run = ask_for_rows,
                           .check = ask_for_rows,
                           .report = let_a_newcomer_ask,
                           .context = &all};
    ferry_search_result result;
    assert_ok(ferry_open("serial", &shared_queue));
    assert_ok(ferry_tune(shared_queue, &search, &result));
    for (int k = 0; k < all.started; k++)
        pthread_join(all.ids[k], NULL);
    assert_ok(ferry_close(shared_queue));
    assert_int_equal(all.finished, 2);
    assert_int_equal(result.tunables, 1);
}

static ferry_status fail_in_own_words(int thread)
{
    char name[32];
    ferry_queue *queue;
    snprintf(name, sizeof name, "absent %d.", thread);
    ferry_status status = ferry_open(name, &queue);
    pthread_barrier_wait(&start_line);
    CHECK(status == FERRY_ERROR_NO_DEVICE && strstr(ferry_error(), name));
    return FERRY_OK;
}

static void each_thread_keeps_its_message(void **state)
{
    (void)state;
    run_on_all_threads(fail_in_own_words);
}

/* The library's own store is the one that races. */
static ferry_status race(int thread)
{
    static const ferry_device *found;
    (void)thread;
    return ferry_find_device("serial", &found);
}

static void a_planted_race_is_noticed(void **state)
{
    (void)state;
    program_result run = run_program((const char *[]){"/proc/self/exe", "race", NULL},
                                     (const char *[]){"TSAN_OPTIONS=halt_on_error=1", NULL});
    assert_int_not_equal(run.status, 0);
    assert_contains(run.err, "ThreadSanitizer: data race");
    free_program_result(&run);
}

/* In a process of its own, since the profile's lock would order threads that otherwise race. */
static void threads_share_the_profile(void **state)
{
    (void)state;
    program_result run = run_program((const char *[]){"/proc/self/exe", "profile", NULL},
                                     (const char *[]){"FERRY_PROFILE=1", NULL});
    if (run.status != 0)
        fail_msg("%s", run.err);
    assert_contains(run.err, "opencl:1  number");
    free_program_result(&run);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        run_on_all_threads(strcmp(argv[1], "race") == 0 ? race : use_for_the_first_time);
        return 0;
    }
    setenv("FERRY_CACHE_DIR", temporary_path("cache"), 1);
    setenv("FERRY_TUNING", temporary_path("tuning.txt"), 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(probing_and_compiling_happen_once),
        cmocka_unit_test(threads_share_a_queue),
        cmocka_unit_test(threads_record_on_one_queue),
        cmocka_unit_test(threads_share_events),
        cmocka_unit_test(threads_allocate_and_free),
        cmocka_unit_test(threads_look_up_while_others_search),
        cmocka_unit_test(threads_ask_between_candidates),
        cmocka_unit_test(each_thread_keeps_its_message),
        cmocka_unit_test(threads_share_the_profile),
        cmocka_unit_test(a_planted_race_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
