/* Benchmarks on 32-bit integers, which wrap around. */
#include "workloads/polybench/benchmarks/dynprog.h"
#include "workloads/polybench/benchmarks/reg_detect.h"
