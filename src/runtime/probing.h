/* What the search for devices met, beyond what the public API tells. */
#ifndef FERRY_RUNTIME_PROBING_H
#define FERRY_RUNTIME_PROBING_H

/* Why the backend at `index` may lack some of its devices. NULL if it has all of them, or none. */
const char *ferry_partial_probe_failure(int index);

#endif
