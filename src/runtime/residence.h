/* Keeps Ferry's code in memory until the process ends. */
#ifndef FERRY_RUNTIME_RESIDENCE_H
#define FERRY_RUNTIME_RESIDENCE_H

/* Does for a shared library that holds libferry.a what -z nodelete does for libferry.so. OpenMP's
 * idle threads, the check device's signal handler and plug-ins would outlive the code that they
 * run, and each new copy of Ferry would take the drivers' contexts and modules again. */
void ferry_stay_loaded(void);

#endif
