/* Puts the end of a solve into words. */
#include "solvers/solver.h"

#include <inttypes.h>
#include <stdio.h>

void ferry_cg_conclude(ferry_cg *solver, ferry_cg_outcome outcome, const char *cause)
{
    static const char *const words[] = {
        [FERRY_CG_CONVERGED] = "converged",
        [FERRY_CG_ZERO_B] = "b is zero, so x is zero",
        [FERRY_CG_OUT_OF_ITERATIONS] = "did not converge",
        [FERRY_CG_STALLED] = "did not converge, since rounding allows no better",
        [FERRY_CG_NOT_POSITIVE_DEFINITE] = "the matrix is not positive definite",
        [FERRY_CG_NOT_FINITE] = "a number is not finite"};
    ferry_cg_report *report = &solver->report;
    char *text = solver->description;
    size_t room = sizeof solver->description;
    if (cause)
        snprintf(text, room, "%s: %s", words[outcome], cause);
    else if (outcome == FERRY_CG_ZERO_B)
        snprintf(text, room, "%s", words[outcome]);
    else
        snprintf(text, room, "%s: the relative residual is %.3g after %" PRId64 " iteration%s",
                 words[outcome], report->residual, report->iterations,
                 report->iterations == 1 ? "" : "s");
    report->solved = outcome == FERRY_CG_CONVERGED || outcome == FERRY_CG_ZERO_B;
    report->outcome = outcome;
    report->description = text;
}
