/* Factorisations and recurrences, which go pivot by pivot. */
#include "workloads/polybench/benchmarks/cholesky.h"
#include "workloads/polybench/benchmarks/durbin.h"
#include "workloads/polybench/benchmarks/floyd_warshall.h"
#include "workloads/polybench/benchmarks/gramschmidt.h"
#include "workloads/polybench/benchmarks/lu.h"
#include "workloads/polybench/benchmarks/ludcmp.h"
#include "workloads/polybench/benchmarks/trisolv.h"
