/* OpenBLAS, if it is installed. */
#ifndef BENCH_PEERS_OPENBLAS_H
#define BENCH_PEERS_OPENBLAS_H

#include "dense_call.h"

#include <ferry/ferry.h>

/* Gives it the device's threads. Prints its configuration, or why it is missing. */
bool load_openblas(const ferry_device *device);

ferry_status openblas_gemm(ferry_queue *queue, const dense_call *call);
ferry_status openblas_gemv(ferry_queue *queue, const dense_call *call);

#endif
