/* Which format suits a matrix. */
#ifndef FERRY_SPARSE_AUTO_CHOICE_H
#define FERRY_SPARSE_AUTO_CHOICE_H

#include "sparse/auto/panel.h"

/* `scatter` is from ferry_measure_scatter, or 0 if panels or a new order have removed it. */
ferry_status ferry_choose_format(const ferry_spmv_plan *plan, double scatter,
                                 const panel_format **chosen);

/* Rehearses the choice, and lists the formats that the matrix's sizes make likely, before a NULL.
 */
ferry_status ferry_rehearse_choice(const ferry_spmv_plan *plan, const panel_format *possible[3]);

#endif
