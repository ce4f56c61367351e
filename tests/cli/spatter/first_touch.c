/* A page lands on the NUMA node of the first thread to touch it. Here pages are locked as they are
 * allocated, and a fault tells which thread that is, on a machine with any number of nodes. */
#include "support/cases.h"
#include "workloads/spatter/check.h"

#include <omp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { THREADS = 4, COUNT = 1 << 17, LARGE_BYTES = 1 << 20, MOST_PAGES = 1 << 13, MOST_ARRAYS = 2 };

typedef enum { SETTING_UP, RUNNING, PHASES } phase;

typedef struct {
    char *start;
    size_t pages;
    pid_t first_thread[PHASES][MOST_PAGES];
} watched_array;

static watched_array arrays[MOST_ARRAYS];
static int array_count;
static size_t page_bytes;
static phase current;
static bool watches_allocations;

static void protect(const watched_array *array, int access)
{
    assert_int_equal(mprotect(array->start, array->pages * page_bytes, access), 0);
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's --wrap sets these names. */
__typeof__(posix_memalign) __real_posix_memalign, __wrap_posix_memalign;

int __wrap_posix_memalign(void **block, size_t alignment, size_t bytes)
{
    int error = __real_posix_memalign(block, alignment, bytes);
    if (!error && watches_allocations && bytes >= LARGE_BYTES) {
        size_t lead = -(uintptr_t)*block % page_bytes, pages = (bytes - lead) / page_bytes;
        assert_true(array_count < MOST_ARRAYS && pages <= MOST_PAGES);
        arrays[array_count] = (watched_array){.start = (char *)*block + lead, .pages = pages};
        protect(&arrays[array_count++], PROT_NONE);
    }
    return error;
}

static void note_touch(int signal, siginfo_t *fault, void *context)
{
    (void)signal, (void)context;
    for (watched_array *each = arrays; each < arrays + array_count; each++) {
        size_t page = ((uintptr_t)fault->si_addr - (uintptr_t)each->start) / page_bytes;
        if (page < each->pages) {
            __atomic_store_n(&each->first_thread[current][page], gettid(), __ATOMIC_RELAXED);
            mprotect(each->start + page * page_bytes, page_bytes, PROT_READ | PROT_WRITE);
            return;
        }
    }
    abort();
}

/* Threads' shares do not end at page boundaries, so a few pages may go either way. */
static void assert_placed_by_users(const watched_array *array, int threads)
{
    size_t used = 0, misplaced = 0, by_main_thread = 0;
    for (size_t page = 0; page < array->pages; page++) {
        pid_t user = array->first_thread[RUNNING][page];
        used += user != 0;
        by_main_thread += user == getpid();
        misplaced += user && user != array->first_thread[SETTING_UP][page];
    }
    size_t share = used / (size_t)threads, slack = used / 50;
    assert_in_range(used, array->pages * 9 / 10, array->pages);
    assert_in_range(by_main_thread, share - slack, share + slack);
    assert_in_range(misplaced, 0, slack);
}

static void watch_a_run(const target *on, const spatter_config *config, spatter_variant variant)
{
    spatter_plan plan = spatter_make_plan(config, on, (spatter_mode){.variant = variant});
    spatter_buffers b = {.plan = &plan, .queue = on->queue};
    array_count = 0;
    current = SETTING_UP;
    watches_allocations = true;
    assert_ok(spatter_make_buffers(&b));
    assert_ok(spatter_poison(&b));
    watches_allocations = false;
    assert_int_equal(array_count, MOST_ARRAYS);

    current = RUNNING;
    for (int k = 0; k < array_count; k++)
        protect(&arrays[k], PROT_NONE);
    assert_ok(spatter_launch(&b));
    for (int k = 0; k < array_count; k++)
        protect(&arrays[k], PROT_READ | PROT_WRITE);
    assert_ok(spatter_check(&b));
    spatter_free_buffers(&b);
    for (int k = 0; k < array_count; k++)
        assert_placed_by_users(&arrays[k], (int)config->threads);
}

TEST(each_page_is_first_touched_by_the_thread_that_uses_it)
{
    machine host;
    ferry_queue *queue;
    omp_set_num_threads(THREADS);
    assert_ok(inspect_machine(&host));
    assert_ok(ferry_open("openmp", &queue));
    target on = target_of(&host, queue);
    assert_int_equal(on.device->compute_units, THREADS);
    page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    struct sigaction handler = {.sa_sigaction = note_touch, .sa_flags = SA_SIGINFO};
    assert_int_equal(sigaction(SIGSEGV, &handler, NULL), 0);

    /* With a slot for each iteration, the dense buffer is as large as the sparse one. */
    int64_t entries[] = {0, 1, 2, 3, 4, 5, 6, 7};
    spatter_pattern line = {entries, 8, 0, 7};
    spatter_config config = {
        .patterns = {line, line, line}, .deltas = {8, 8, 8}, .count = COUNT, .wrap = COUNT};
    for (config.kernel = 0; config.kernel < SPATTER_KERNELS; config.kernel++) {
        for (config.threads = THREADS - 1; config.threads <= THREADS; config.threads++) {
            watch_a_run(&on, &config, SPATTER_LOOP);
            watch_a_run(&on, &config, SPATTER_IN_STREAMS);
        }
    }
    assert_ok(ferry_close(queue));
}

int main(void)
{
    return run_cases(NULL);
}
