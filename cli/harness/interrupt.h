/* Holds back SIGINT, SIGTERM and SIGHUP, so that finished results can still be written. */
#ifndef CLI_HARNESS_INTERRUPT_H
#define CLI_HARNESS_INTERRUPT_H

#include <ferry/status.h>

/* From now on such a signal is only noted, and the run in progress goes on to its end. */
void defer_interrupts(bool has_other_ranks);

/* The longest that a rank waits, after a failure or a signal, for all ranks to stop in order. */
enum { PATIENCE_SECONDS = 10 };

bool is_interrupted(void);

/* Or 0. */
int noted_signal(void);

/* Fails once a signal has been noted. */
ferry_status check_interrupt(void);

/* Ends the process by the noted signal, if there is one. */
void deliver_interrupt(void);

#endif
