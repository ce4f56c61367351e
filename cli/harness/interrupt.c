#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int noted;
static atomic_bool holds_up_others;

/* `timeout` signals both the process and its group, so a second signal does not mean impatience. */
static void note_signal(int number)
{
    if (!noted && holds_up_others)
        alarm(2 * PATIENCE_SECONDS);
    noted = number;
}

void defer_interrupts(bool has_other_ranks)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    holds_up_others = has_other_ranks;
    struct sigaction deferring = {.sa_handler = note_signal, .sa_flags = SA_RESTART}, present;
    for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++)
        if (!sigaction(numbers[k], NULL, &present) && present.sa_handler != SIG_IGN)
            sigaction(numbers[k], &deferring, NULL);
}

bool is_interrupted(void)
{
    return noted != 0;
}

int noted_signal(void)
{
    return noted;
}

ferry_status check_interrupt(void)
{
    return is_interrupted() ? ferry_fail(FERRY_ERROR_DEVICE, "interrupted") : FERRY_OK;
}

void deliver_interrupt(void)
{
    if (!is_interrupted())
        return;
    signal(noted, SIG_DFL);
    raise(noted);
}
