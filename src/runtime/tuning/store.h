/* The best values that this process knows: the tuning file's, as it was at first use, and those of
 * its own searches. */
#ifndef FERRY_RUNTIME_TUNING_STORE_H
#define FERRY_RUNTIME_TUNING_STORE_H

#include "runtime/tuning/file.h"

/* Takes no lock. */
bool ferry_find_stored(const tuning_key *key, int *value);

/* They serve this process even if the file then cannot be written. */
ferry_status ferry_store(const tuning_record *records, int count, bool writes_file);

#endif
