/* Each target particle feels a force from every source. */
#ifndef BENCH_PAIRWISE_PROBLEM_H
#define BENCH_PAIRWISE_PROBLEM_H

#define SOFTENING 0.0625F
#define DIAMETER 1.0F
#define CUTOFF 6.0F
#define STIFFNESS 4.0F
#define SCREENING 0.75F /* of attraction */

/* Both counts are multiples of this. */
enum { PARTICLE_GRAIN = 1024 };

typedef struct __attribute__((aligned(16))) {
    float x, y, z, charge;
} particle;

typedef struct {
    int target_count, source_count;
    particle *targets, *sources;
    float *forces; /* all along x, then along y and z */
} pairwise_problem;

#endif
