/* Compiled and never linked. It must pass as it is. With each MISTAKE from 1 on, the next line
 * must give an error that matches the comment. */
#include <ferry/view.h>

#ifndef MISTAKE
#define MISTAKE 0
#endif

typedef FERRY_VIEW(double, 2) table;
typedef FERRY_COLUMN_MAJOR_VIEW(double, 2) columns;
typedef FERRY_VIEW(float, 2) float_table;
typedef FERRY_VIEW(const double, 2) fixed_table;

FERRY_DECLARE_KERNEL(clear, (FERRY_OUT(double), x), (FERRY_VIEW_ARG(table), view));

FERRY_FUNCTION ferry_status launch(ferry_queue *queue, double *x, float *narrow, table a, columns b,
                                   float_table c, fixed_table d)
{
#if MISTAKE == 1 /* incompatible.pointer.type */
    clear(queue, ferry_range(1), narrow, a);
#elif MISTAKE == 2  /* int-conversion */
    clear(queue, ferry_range(1), 7, a);
#elif MISTAKE == 3  /* too few arguments */
    clear(queue, ferry_range(1), x);
#elif MISTAKE == 4  /* incompatible type */
    clear(queue, ferry_range(1), x, b);
#elif MISTAKE == 5  /* is negative */
    FERRY_AT(a, 0) = 1;
#elif MISTAKE == 6  /* invalid operands|not pointers to compatible */
    ferry_view_copy(queue, a, c);
#elif MISTAKE == 7  /* read-only */
    ferry_view_copy(queue, d, a);
#elif MISTAKE == 8  /* incompatible.pointer.type */
    ferry_view_wrap(&a, narrow, 2, 2);
#elif MISTAKE == 9  /* is negative */
    ferry_view_new(queue, &a, 2, 2, 2);
#elif MISTAKE == 10 /* discard */
    clear(queue, ferry_range(1), d.data, a);
#endif
    FERRY_TRY(ferry_view_wrap(&c, narrow, 2, 2));
    FERRY_TRY(ferry_view_copy(queue, b, d));
    return clear(queue, ferry_range(1), x, a);
}
