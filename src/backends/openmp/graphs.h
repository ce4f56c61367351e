/* A series of launches as one parallel region, with a barrier after each. */
#ifndef FERRY_BACKENDS_OPENMP_GRAPHS_H
#define FERRY_BACKENDS_OPENMP_GRAPHS_H

#include "runtime/backend.h"

extern const graph_calls ferry_openmp_graphs;

#endif
