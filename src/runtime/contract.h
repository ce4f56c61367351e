/* Holds what a backend hands in to the rules of <ferry/backend.h>, and fills in the defaults. */
#ifndef FERRY_RUNTIME_CONTRACT_H
#define FERRY_RUNTIME_CONTRACT_H

#include "runtime/backend.h"

enum { MAX_BACKEND_NAME_LENGTH = 24 };

ferry_status ferry_check_table(const ferry_backend *table);
ferry_status ferry_check_description(const ferry_backend *table, const ferry_backend_device *found);

/* A copy in which `wait` and the events are never NULL. */
ferry_backend ferry_complete_table(const ferry_backend *table);

#endif
