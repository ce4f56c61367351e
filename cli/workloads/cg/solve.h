/* Times, checks and reports the solves of one system on one device, or on one a rank. */
#ifndef CLI_CG_SOLVE_H
#define CLI_CG_SOLVE_H

#include "system.h"

typedef struct {
    double tolerance;
    int64_t max_iterations;
    bool uses_jacobi;
    const char *strategy;
    const char *output_path; /* NULL once x has been written */
} cg_settings;

const char *cg_variant(const cg_settings *settings);

ferry_status cg_run_solves(harness *h, const target *on, cg_settings *settings,
                           const cg_system *system);

#endif
