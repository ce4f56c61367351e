#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int noted;

/* `timeout` signals both the process and its group, so a second signal does not mean impatience. */
static void note_signal(int number)
{
    noted = number;
}

void defer_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction deferring = {.sa_handler = note_signal, .sa_flags = SA_RESTART}, present;
    for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++)
        if (!sigaction(numbers[k], NULL, &present) && present.sa_handler != SIG_IGN)
            sigaction(numbers[k], &deferring, NULL);
}

bool is_interrupted(void)
{
    return noted != 0;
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
