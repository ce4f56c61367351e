/* One kernel with inner loops and branches, under fast maths, against code tuned for each device.
 */
#include "peers/pairwise.h"
#include "pairwise_kernels.h"
#include "parts.h"

#include "harness/random.h"
#include "harness/target.h"

#include <stdio.h>

enum { TARGET_SEED = 7, SOURCE_SEED = 8, SOURCE_COUNT = 8 * PARTICLE_GRAIN };
enum { TARGETS_A_UNIT = 4 * PARTICLE_GRAIN, CHECKED_TARGETS = 300, MOST_SHAPES = 8 };

typedef struct {
    ferry_queue *queue;
    pairwise_problem problem;
    const pairwise_peer *peer;
} race;

/* In a cube of side 10, so that each branch is taken often. */
static particle particle_at(uint64_t seed, ferry_index index)
{
    float drawn[4];
    for (int k = 0; k < 4; k++)
        drawn[k] = (float)(random_real_at(seed, 4 * index + k) - 1);
    return (particle){10 * drawn[0], 10 * drawn[1], 10 * drawn[2], 4 * drawn[3]};
}

static ferry_status make_particles(ferry_queue *queue, uint64_t seed, int count, particle **made)
{
    FERRY_TRY(FERRY_NEW(queue, made, count));
    for (int first = 0; first < count; first += PARTICLE_GRAIN) {
        particle piece[PARTICLE_GRAIN];
        for (int k = 0; k < PARTICLE_GRAIN; k++)
            piece[k] = particle_at(seed, first + k);
        FERRY_TRY(ferry_copy(queue, *made + first, piece, sizeof piece));
    }
    return FERRY_OK;
}

static ferry_status run_ours(void *state)
{
    const race *r = state;
    const pairwise_problem *p = &r->problem;
    const ferry_shape teams = ferry_teams(p->target_count / FORCE_LANES, FORCE_LANES);
    return pairwise_forces(r->queue, ferry_with_scratch(teams, FORCE_LANES * sizeof(particle)),
                           p->target_count, p->source_count, p->targets, p->sources, p->forces);
}

static ferry_status run_peer(void *state)
{
    const race *r = state;
    return r->peer->run(r->queue, &r->problem);
}

static ferry_status poison(void *state)
{
    const race *r = state;
    return ferry_fill(r->queue, r->problem.forces, 3 * (ferry_index)r->problem.target_count,
                      &(float){NAN}, sizeof(float));
}

/* In doubles. The terms cancel, so an error is judged by the sum of their magnitudes. */
static double reference_force(ferry_index index, ferry_index axis, double *magnitudes)
{
    const particle a = particle_at(TARGET_SEED, index);
    double sum = 0;
    for (int source = 0; source < SOURCE_COUNT; source++) {
        const particle b = particle_at(SOURCE_SEED, source);
        const double d[3] = {(double)a.x - b.x, (double)a.y - b.y, (double)a.z - b.z};
        const double r = sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + SOFTENING);
        const double charges = (double)a.charge * b.charge;
        const double coulomb =
            fmax(charges, SCREENING * charges) * fmax(0, 1 - r / CUTOFF) / (r * r);
        const double term = (coulomb + STIFFNESS * fmax(0, DIAMETER - r)) * d[axis] / r;
        sum += term;
        *magnitudes += fabs(term);
    }
    return sum;
}

static ferry_status check_piece(void *state, ferry_index first, ferry_index count,
                                const void *elements)
{
    const ferry_index n = ((const race *)state)->problem.target_count;
    const ferry_index stride = n / CHECKED_TARGETS | 1;
    for (ferry_index at = first; at < first + count; at++) {
        const double got = ((const float *)elements)[at - first];
        double magnitudes = 0;
        const double expected = at % stride ? got : reference_force(at % n, at / n, &magnitudes);
        if (!(fabs(got - expected) <= 2e-5 * magnitudes))
            return ferry_fail(FERRY_ERROR_KERNEL,
                              "component %" PRId64 " of the forces is %g, not %g", at, got,
                              reference_force(at % n, at / n, &magnitudes));
    }
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const race *r = state;
    return inspect_array(r->queue, r->problem.forces, 3 * (ferry_index)r->problem.target_count,
                         sizeof(float), check_piece, state);
}

/* A heat of its own, so that the luckiest of several timings does not become the peer's. */
static ferry_status pick_fastest(race *r, const comparison *what, const pairwise_peer *peers)
{
    race heats[MOST_SHAPES];
    entrant entrants[MOST_SHAPES];
    int count = 0, fastest = 0;
    for (; count < MOST_SHAPES && peers[count].name; count++) {
        heats[count] = (race){r->queue, r->problem, &peers[count]};
        entrants[count] =
            (entrant){.who = {peers[count].name, run_peer, NULL}, .state = &heats[count]};
    }
    FERRY_TRY(time_entrants(what, entrants, count, 0));
    for (int k = 1; k < count; k++)
        fastest = entrants[k].median < entrants[fastest].median ? k : fastest;
    r->peer = &peers[fastest];
    return FERRY_OK;
}

static ferry_status run_race(race *r, const pairwise_peer *peers, double min_speed)
{
    pairwise_problem *p = &r->problem;
    FERRY_TRY(make_particles(r->queue, TARGET_SEED, p->target_count, &p->targets));
    FERRY_TRY(make_particles(r->queue, SOURCE_SEED, p->source_count, &p->sources));
    FERRY_TRY(FERRY_NEW(r->queue, &p->forces, 3 * (ferry_index)p->target_count));
    char name[80];
    snprintf(name, sizeof name, "forces on %d particles from %d, in floats", p->target_count,
             p->source_count);
    comparison what = {.name = name,
                       .queue = r->queue,
                       .state = r,
                       .poison = poison,
                       .check = check,
                       .ours = run_ours,
                       .min_speed = min_speed};
    FERRY_TRY(pick_fastest(r, &what, peers));
    what.peers[0] = (contender){r->peer->name, run_peer, NULL};
    return compare(&what);
}

static ferry_status against(ferry_queue *queue, const pairwise_peer *peers, double min_speed)
{
    race r = {.queue = queue,
              .problem = {.target_count = ferry_queue_device(queue)->compute_units * TARGETS_A_UNIT,
                          .source_count = SOURCE_COUNT}};
    ferry_status status = run_race(&r, peers, min_speed);
    ferry_free(queue, r.problem.targets);
    ferry_free(queue, r.problem.sources);
    ferry_free(queue, r.problem.forces);
    return status;
}

static ferry_status against_openmp(ferry_queue *queue)
{
    return against(queue, openmp_pairwise_peers(), 0.9);
}

#if HAS_CUDA_PEERS
static ferry_status against_cuda(ferry_queue *queue)
{
    return against(queue, cuda_pairwise_peers(), 0.95);
}
#endif

ferry_status bench_pairwise(void)
{
    FERRY_TRY(on_device("openmp", against_openmp));
    return ON_CUDA(against_cuda);
}
