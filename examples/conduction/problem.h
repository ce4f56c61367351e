/* A poor conductor with a bent channel of a good one, which is hot at one end. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include <ferry/ferry.h>

/* Fills two fields on the host, with `width` rows of `width` cells. */
void set_problem(ferry_index width, double *conductivity, double *temperature);

#endif
