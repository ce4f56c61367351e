/* The start of a file, and which of the command's formats it looks like. */
#ifndef CLI_HARNESS_FILES_HEAD_H
#define CLI_HARNESS_FILES_HEAD_H

#include "kind.h"

typedef struct {
    const char *bytes; /* a newline and a zero follow them */
    size_t length;
    bool is_whole;
} file_head;

/* bin has no mark, so its sizes and row offsets have to agree. */
bool starts_like_bin(const file_head *head);

/* Any kind but bin. */
file_kind kind_of_head(const file_head *head);

#endif
