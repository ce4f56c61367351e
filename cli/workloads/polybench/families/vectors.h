/* Benchmarks whose work is products of a matrix and a vector. */
#include "workloads/polybench/benchmarks/atax.h"
#include "workloads/polybench/benchmarks/bicg.h"
#include "workloads/polybench/benchmarks/gemver.h"
#include "workloads/polybench/benchmarks/gesummv.h"
#include "workloads/polybench/benchmarks/mvt.h"
#include "workloads/polybench/blocks/column_sums_kernel.h"
