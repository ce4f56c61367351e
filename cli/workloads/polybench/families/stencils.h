/* Benchmarks that sweep a grid. */
#include "workloads/polybench/benchmarks/adi.h"
#include "workloads/polybench/benchmarks/convolution_2d.h"
#include "workloads/polybench/benchmarks/convolution_3d.h"
#include "workloads/polybench/benchmarks/fdtd_2d.h"
#include "workloads/polybench/benchmarks/fdtd_apml.h"
#include "workloads/polybench/benchmarks/jacobi_1d_imper.h"
#include "workloads/polybench/benchmarks/jacobi_2d_imper.h"
#include "workloads/polybench/benchmarks/seidel_2d.h"
