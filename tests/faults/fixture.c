#include "fixture.h"

#include "drivers/card.h"
#include "support/support.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HUNG_SECONDS = 120, MOST_COMPARED_BYTES = 1 << 16, NOTES_BYTES = 1 << 20 };

typedef struct {
    const scenario *which;
    fixture on;
} performance;

/* Shared with the scenario's process. */
static struct {
    verdict found;
    bool ended_early;
    char notes[NOTES_BYTES];
} * outcome;

static long failures_before;

static _Noreturn void leave(void)
{
    count_files();
    outcome->found.record = faults;
    _exit(0);
}

void unmet(const char *condition, const char *file, int line)
{
    complain(&outcome->found, "%s:%d: expected %s; the last message is: %s", basename(file), line,
             condition, ferry_error());
    leave();
}

void end_early(void)
{
    outcome->ended_early = true;
    leave();
}

void note(const char *format, ...)
{
    size_t used = strlen(outcome->notes);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->notes + used, sizeof outcome->notes - used, format, arguments);
    va_end(arguments);
}

void before_call(void)
{
    ferry_fail(FERRY_OK, "%s", "");
    failures_before = faults.failures;
}

bool names_cause(const char *message)
{
    if (faults.plan.kind == HEAP_CALLS)
        return strstr(message, "memory");
    return strstr(message, "a planted failure") || strstr(message, "(error -");
}

bool has_failed(ferry_status status, const char *call)
{
    if (status == FERRY_OK)
        return false;
    if (faults.failures == failures_before || status == FERRY_ERROR_ARGUMENT ||
        !names_cause(ferry_error())) {
        complain(&outcome->found, "%.60s gave status %d for another cause: %s", call, status,
                 ferry_error());
        leave();
    }
    faults.plan.last = 0;
    return true;
}

void *upload(const fixture *on, const void *values, size_t bytes)
{
    void *array;
    STEP(ferry_allocate(on->queue, &array, 1, bytes));
    STEP(ferry_copy(on->queue, array, values, bytes));
    return array;
}

void expect_and_free(const fixture *on, void *array, const void *values, size_t bytes)
{
    char found[MOST_COMPARED_BYTES];
    EXPECT(bytes <= sizeof found);
    STEP(ferry_copy(on->queue, found, array, bytes));
    EXPECT(memcmp(found, values, bytes) == 0);
    LAST_STEP(ferry_free(on->queue, array));
}

static _Noreturn void perform(const performance *given, fault_plan plan)
{
    for (int number = 1; number < SIGRTMIN; number++)
        signal(number, SIG_DFL); /* cmocka would catch a crash, and go on with its tests */
    alarm(HUNG_SECONDS);
    block_runner = ferry_run_block;
    faults = (fault_record){0};
    fixture on = given->on;
    if (!given->which->starts_cold)
        EXPECT(ferry_open(on.device, &on.queue) == FERRY_OK);
    faults.plan = plan;
    given->which->play(&on);
    LAST_STEP(ferry_close(on.queue));
    leave();
}

static void empty_folder(const char *path)
{
    DIR *folder = opendir(path);
    for (const struct dirent *each; folder && (each = readdir(folder));)
        unlinkat(dirfd(folder), each->d_name, 0);
    if (folder)
        closedir(folder);
}

static void run(const performance *given, fault_plan plan)
{
    if (!outcome)
        outcome =
            mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    outcome->found = (verdict){0};
    outcome->ended_early = false;
    *outcome->notes = '\0';
    const char *cache = temporary_path(given->which->starts_cold ? "cold" : "warm");
    if (given->which->starts_cold)
        empty_folder(cache);
    setenv("FERRY_CACHE_DIR", cache, 1);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        perform(given, plan);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (status != 0)
        complain(&outcome->found, "it ended with %s",
                 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "a call to exit");
}

static void attempt(const void *context, fault_plan plan, verdict *found)
{
    static char clean_notes[sizeof outcome->notes];
    if (plan.first == 0)
        run(context, plan); /* to fill the cache */
    run(context, plan);
    if (plan.first == 0)
        stpcpy(clean_notes, outcome->notes);
    *found = outcome->found;
    if (outcome->ended_early || strcmp(outcome->notes, clean_notes) == 0)
        return;
    size_t from = 0;
    while (outcome->notes[from] == clean_notes[from])
        from++;
    from = from < 40 ? 0 : from - 40;
    complain(found, "it gave \"%.100s\" instead of \"%.100s\"", outcome->notes + from,
             clean_notes + from);
}

int sweep_scenario(const scenario *which, const char *device, const char *detail,
                   int sampled_points)
{
    subject what = {.attempt = attempt,
                    .context = &(performance){which, {device, detail, NULL}},
                    .sampled_points = sampled_points};
    snprintf(what.name, sizeof what.name, "%s%s%s on %s", which->name, detail ? " " : "",
             detail ? detail : "", device);
    return sweep(&what, HEAP_CALLS) + (strchr(device, ':') ? sweep(&what, DRIVER_CALLS) : 0);
}

int sweep_quietly(const scenario *which, const char *device, call_kind kind)
{
    subject what = {.attempt = attempt,
                    .context = &(performance){which, {device, NULL, NULL}},
                    .sampled_points = 1000,
                    .is_quiet = true};
    return sweep(&what, kind);
}
