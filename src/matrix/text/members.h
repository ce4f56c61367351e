/* What the name of a tar file's member says about it. The names may be NULL. */
#ifndef FERRY_MATRIX_TEXT_MEMBERS_H
#define FERRY_MATRIX_TEXT_MEMBERS_H

#include <stdbool.h>

typedef enum {
    FERRY_MEMBER_OTHER,  /* no matrix, or one of the extras in SuiteSparse's folder: NAME/NAME_b */
    FERRY_MEMBER_MATRIX, /* in some folder */
    FERRY_MEMBER_FLAT,   /* a matrix in no folder */
    FERRY_MEMBER_MAIN    /* SuiteSparse's NAME/NAME */
} ferry_member_kind;

ferry_member_kind ferry_kind_of_member(const char *member);

/* Whether `member` is named as a right-hand side or the like, as a_b.mtx is for a.mtx. */
bool ferry_accompanies(const char *member, const char *matrix);

#endif
