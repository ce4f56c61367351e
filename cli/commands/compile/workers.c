#include "workers.h"

#include "terminal/terminal.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

int usable_processors(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static void record(worker_outcome *outcome, ferry_status status)
{
    outcome->status = status;
    snprintf(outcome->message, sizeof outcome->message, "%s", ferry_error());
}

static bool start(ferry_status (*task)(int, void *), int index, void *context,
                  worker_outcome *outcome)
{
    /* This stands if a compiler calls exit. */
    record(outcome, ferry_fail(FERRY_ERROR_DEVICE, "the compiler gave up on it"));
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        record(outcome, task(index, context));
        _exit(0);
    }
    if (process < 0)
        record(outcome,
               ferry_fail(FERRY_ERROR_MEMORY, "no process could be started to compile it: %s",
                          strerror(errno)));
    outcome->process = process;
    return process > 0;
}

static void finish_one(worker_outcome *outcomes, int count)
{
    int ending = 0;
    pid_t process = wait(&ending);
    for (int k = 0; process > 0 && k < count; k++)
        if (outcomes[k].process == process && WIFSIGNALED(ending))
            record(&outcomes[k],
                   ferry_fail(FERRY_ERROR_DEVICE,
                              "the compiler was ended by a signal (%s): try fewer --jobs if memory "
                              "is short, or else another release of it",
                              strsignal(WTERMSIG(ending))));
}

ferry_status run_workers(int count, int jobs, ferry_status (*task)(int index, void *context),
                         void *context, worker_outcome **outcomes)
{
    *outcomes = mmap(NULL, (size_t)count * sizeof **outcomes, PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (*outcomes == MAP_FAILED)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to compile %d files", count);
    /* A shell may have left it ignored, and wait would then last until all have ended. */
    signal(SIGCHLD, SIG_DFL);
    for (int next = 0, running = 0; next < count || running > 0;) {
        if (next < count && running < jobs) {
            running += start(task, next, context, &(*outcomes)[next]);
            next++;
            continue;
        }
        show_progress("compiled %d of %d files", next - running, count);
        finish_one(*outcomes, next);
        running--;
    }
    clear_progress();
    return FERRY_OK;
}

void free_outcomes(worker_outcome *outcomes, int count)
{
    munmap(outcomes, (size_t)count * sizeof *outcomes);
}
