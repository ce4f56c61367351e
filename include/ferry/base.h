/* What every host header needs: the version, the index type and linkage. */
#ifndef FERRY_BASE_H
#define FERRY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FERRY_VERSION_MAJOR 0
#define FERRY_VERSION_MINOR 2
#define FERRY_VERSION_PATCH 0

/* Every count, extent and loop index. */
typedef int64_t ferry_index;

/* Names that end in an underscore are Ferry's own, and may change in any release. */
#define FERRY_API __attribute__((visibility("default")))
#ifdef __cplusplus
#define FERRY_BEGIN_C_ extern "C" {
#define FERRY_END_C_ }
#else
#define FERRY_BEGIN_C_
#define FERRY_END_C_
#endif

#endif
