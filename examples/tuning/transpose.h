#ifndef TRANSPOSE_H
#define TRANSPOSE_H

#include <ferry/queue.h>

/* Queues out[j][i] = in[i][j] for square matrices in device memory. */
ferry_status transpose(ferry_queue *queue, ferry_index n, const float *in, float *out);

#endif
