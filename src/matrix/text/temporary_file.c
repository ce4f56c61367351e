#include "matrix/text/temporary_file.h"

#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ};
enum { SIGNAL_COUNT = sizeof signals / sizeof *signals };

static const char *_Atomic draft_name;
static bool is_taken_over[SIGNAL_COUNT];

static void remove_draft(int number)
{
    const char *name = draft_name;
    if (name)
        unlink(name);
    signal(number, SIG_DFL);
    raise(number);
}

void ferry_guard_draft(const char *name)
{
    draft_name = name;
    for (int k = 0; k < SIGNAL_COUNT; k++) {
        struct sigaction present,
            guard = {.sa_handler = signals[k] == SIGXFSZ ? SIG_IGN : remove_draft};
        is_taken_over[k] = sigaction(signals[k], NULL, &present) == 0 &&
                           present.sa_handler == SIG_DFL &&
                           sigaction(signals[k], &guard, NULL) == 0;
    }
}

void ferry_end_draft_guard(void)
{
    for (int k = 0; k < SIGNAL_COUNT; k++)
        if (is_taken_over[k])
            signal(signals[k], SIG_DFL);
    draft_name = NULL;
}
