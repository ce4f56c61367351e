/* Finds a header as the host does, and says what a device gets for it. */
#ifndef FERRY_CC_HEADERS_H
#define FERRY_CC_HEADERS_H

#include "host_view.h"

typedef struct {
    char *path; /* NULL if there is none */
    int folder; /* its place in the search path, or -1 */
} header;

typedef enum {
    COPIED_HEADER,
    SUPPLIED_HEADER, /* a backend's lowering stands in for it */
    ASSERT_HEADER,
    SYSTEM_HEADER, /* written for the host alone, so a device gets only its macros */
    ABSENT_HEADER  /* its #include stays, and fails if a device reaches it */
} header_kind;

/* `name` starts with its quote or bracket. `is_next` is for #include_next. */
header find_header(const host_view *host, const char *name, const header *includer, bool is_next);

/* A header that the host has found. */
header header_at(const host_view *host, const char *path);

/* `name` decides if there is no path. */
header_kind kind_of_header(const host_view *host, const char *path, const char *name);

/* Whether a lowering stands in for the header of this name, with its quotes or brackets. */
bool is_supplied(const char *name);

#endif
