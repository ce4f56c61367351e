#ifndef CONFORMANCE_VIEWS_H
#define CONFORMANCE_VIEWS_H

#include <ferry/view.h>

typedef FERRY_VIEW(int32_t, 1) row_view;
typedef FERRY_VIEW(int32_t, 2) table;
typedef FERRY_VIEW(int32_t, 3) cube;
typedef FERRY_VIEW(const int32_t, 3) fixed_cube;
typedef FERRY_COLUMN_MAJOR_VIEW(int32_t, 3) column_cube;
typedef FERRY_STRIDED_VIEW(int32_t, 1) strided_line;
typedef FERRY_STRIDED_VIEW(int32_t, 2) face;
typedef FERRY_VIEW(int32_t, 4) rank_4;
typedef FERRY_COLUMN_MAJOR_VIEW(int32_t, 5) rank_5;
typedef FERRY_VIEW(int32_t, 6) rank_6;

/* to(i, j, k) = from(i, j, k) + along(j) + across(i, k) */
FERRY_DECLARE_KERNEL(combine_layouts, (FERRY_VIEW_ARG(column_cube), to),
                     (FERRY_VIEW_ARG(fixed_cube), from), (FERRY_VIEW_ARG(strided_line), along),
                     (FERRY_VIEW_ARG(face), across));
/* Adds up the last axis of `six` into `five`, and sets `four` to its first elements. */
FERRY_DECLARE_KERNEL(lower_ranks, (FERRY_VIEW_ARG(rank_6), six), (FERRY_VIEW_ARG(rank_5), five),
                     (FERRY_VIEW_ARG(rank_4), four));
/* Iteration j adds up the face (:, j, 1:) of its own subview, or gives -1 if that is refused. */
FERRY_DECLARE_KERNEL(add_up_faces, (FERRY_VIEW_ARG(cube), all), (FERRY_OUT(int32_t), sums));

#endif
