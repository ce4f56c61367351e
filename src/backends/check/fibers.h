/* Stacks for lanes, and switching between them and the thread that launched. */
#ifndef FERRY_BACKENDS_FIBERS_H
#define FERRY_BACKENDS_FIBERS_H

#include <ferry/status.h>

enum { FIBER_STACK_BYTES = 512 << 10 };

ferry_status ferry_reserve_fibers(int count);
char *ferry_fiber_stack(int number); /* its lowest address */

/* Runs a fiber until it yields. A new or forgotten one starts `body`, which never returns. */
void ferry_resume_fiber(int number, void (*body)(void));
void ferry_yield_fiber(void);
void ferry_forget_fibers(void);

#endif
