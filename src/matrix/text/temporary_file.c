#include "matrix/text/temporary_file.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ};
enum { SIGNAL_COUNT = sizeof signals / sizeof *signals };

static const char *_Atomic guarded_name;
static bool is_taken_over[SIGNAL_COUNT];

static void remove_and_die(int number)
{
    const char *name = guarded_name;
    if (name)
        unlink(name);
    signal(number, SIG_DFL);
    raise(number);
}

void ferry_guard_temporary_file(const char *name)
{
    const char *none = NULL;
    if (!atomic_compare_exchange_strong(&guarded_name, &none, name))
        return;
    for (int k = 0; k < SIGNAL_COUNT; k++) {
        struct sigaction present,
            guard = {.sa_handler = signals[k] == SIGXFSZ ? SIG_IGN : remove_and_die};
        is_taken_over[k] = sigaction(signals[k], NULL, &present) == 0 &&
                           present.sa_handler == SIG_DFL &&
                           sigaction(signals[k], &guard, NULL) == 0;
    }
}

void ferry_unguard_temporary_file(const char *name)
{
    if (guarded_name != name)
        return;
    for (int k = 0; k < SIGNAL_COUNT; k++)
        if (is_taken_over[k])
            signal(signals[k], SIG_DFL);
    guarded_name = NULL;
}
