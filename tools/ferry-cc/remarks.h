/* What gcc's and clang's vectorisers say about each loop that they meet. */
#ifndef FERRY_CC_REMARKS_H
#define FERRY_CC_REMARKS_H

#include "text.h"

/* About one copy of a loop. */
typedef struct {
    char *function;
    size_t line;
    int width;    /* gcc's bytes or clang's iterations; 0 if it did not vectorise */
    char *reason; /* why not, in a few words; NULL if it did */
} remark;

typedef struct {
    remark *items;
    size_t count;
} remark_list;

/* The options that make the compiler write its remarks to `path`. */
void add_remark_options(word_list *words, bool is_clang, const char *path);

/* Empty if the vectoriser did not run. */
remark_list read_remarks(bool is_clang, const char *path);
void free_remarks(remark_list *list);

#endif
