/* The table that FERRY_PROFILE=1 prints. */
#ifndef FERRY_RUNTIME_TIMINGS_H
#define FERRY_RUNTIME_TIMINGS_H

/* `device` must last. */
void ferry_add_timing(const char *label, const char *device, double seconds);
void ferry_print_timings(void);

#endif
