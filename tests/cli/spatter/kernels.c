/* Random configs in every variant on every device, beside the definition as a serial loop. */
#include "support/cases.h"
#include "workloads/spatter/check.h"
#include "workloads/spatter/footprint.h"
#include "workloads/spatter/modifiers.h"

#include <stdlib.h>

static int64_t pick(uint64_t *seed, const int *choices, size_t count)
{
    return choices[random_below(seed, (int64_t)count)];
}

#define PICK(seed, ...) \
    pick(seed, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

/* Entries below `limit`, or else runs of eight that start at multiples of `alignment`. */
static void draw_pattern(uint64_t *seed, int64_t length, int64_t limit, int64_t alignment,
                         spatter_pattern *pattern)
{
    assert_ok(spatter_new_pattern(length, SIZE_MAX, pattern));
    for (int64_t j = 0, run = 0; j < length; j++) {
        if (alignment && j % 8 == 0)
            run = j + alignment * (j / 8);
        pattern->entries[j] = alignment ? run + j % 8 : random_below(seed, limit);
    }
    assert_ok(spatter_apply_modifiers(pattern, length, INT64_MAX, false));
}

static spatter_config draw_config(uint64_t *seed, spatter_kernel kernel)
{
    int64_t length = PICK(seed, 1, 3, 8, 8, 16, 23, 256, 257, 1500);
    spatter_config config = {
        .kernel = kernel,
        .count = length > 100 ? PICK(seed, 1, 2, 7, 131) : PICK(seed, 1, 5, 100, 1001, 4099),
        .wrap = PICK(seed, 1, 1, 1, 2, 7, 1000000),
        .seed = PICK(seed, 0, 0, 0, 0, 0, 11),
        .team_size = PICK(seed, 0, 0, 1, 3, 127, 1024),
        .atomic = spatter_kernel_forms[kernel].write != SPATTER_NO_ROLE && !random_below(seed, 6),
    };
    for (spatter_role role = 0; role < SPATTER_ROLES; role++) {
        bool is_inner = role == spatter_form_of(&config)->inner;
        int64_t outer = spatter_form_of(&config)->inner == SPATTER_NO_ROLE ? length : 5;
        draw_pattern(seed, is_inner ? length : outer, is_inner ? outer : 3 * length,
                     is_inner ? 0 : PICK(seed, 0, 3, 8, 8), &config.patterns[role]);
        config.deltas[role] = PICK(seed, 0, 1, 7, 32, 32, 600);
    }
    return config;
}

static uint64_t *fetch(ferry_queue *queue, const uint64_t *array, ferry_index length)
{
    uint64_t *copy = calloc((size_t)length, sizeof *copy);
    assert_non_null(copy);
    assert_ok(ferry_copy(queue, copy, array, (size_t)length * sizeof *copy));
    return copy;
}

typedef struct {
    int64_t from, to;
} transfer;

static transfer transfer_of(const spatter_config *c, int64_t i, int64_t j, int64_t length)
{
    const int64_t *p = c->patterns[SPATTER_MAIN].entries;
    const int64_t *g = c->patterns[SPATTER_GATHER_SIDE].entries;
    const int64_t *u = c->patterns[SPATTER_SCATTER_SIDE].entries;
    int64_t base = c->deltas[SPATTER_MAIN] * spatter_base_index((uint64_t)c->seed, c->count, i);
    int64_t dense = j + length * (i % c->wrap);
    switch (c->kernel) {
    case SPATTER_GATHER:
        return (transfer){p[j] + base, dense};
    case SPATTER_SCATTER:
        return (transfer){dense, p[j] + base};
    case SPATTER_MULTIGATHER:
        return (transfer){p[g[j]] + base, dense};
    case SPATTER_MULTISCATTER:
        return (transfer){dense, p[u[j]] + base};
    default:
        return (transfer){g[j] + c->deltas[SPATTER_GATHER_SIDE] * i,
                          u[j] + c->deltas[SPATTER_SCATTER_SIDE] * i};
    }
}

static void assert_follows_definition(const spatter_buffers *b)
{
    enum { UNTOUCHED, TARGETED, MATCHED };
    const spatter_plan *plan = b->plan;
    uint64_t *source = fetch(b->queue, b->source, plan->source_length);
    uint64_t *destination = fetch(b->queue, b->destination, plan->destination_length);
    char *states = calloc((size_t)plan->destination_length, 1);
    assert_non_null(states);
    bool scatters = spatter_writes_sparse(plan->move);
    uint64_t sum = 0, device_sum;
    for (int64_t i = 0; i < plan->config.count; i++) {
        for (int64_t j = 0; j < plan->layout.length; j++) {
            transfer one = transfer_of(&plan->config, i, j, plan->layout.length);
            sum += source[one.from];
            if (scatters && states[one.to] != MATCHED)
                states[one.to] = destination[one.to] == source[one.from] ? MATCHED : TARGETED;
        }
    }
    assert_ok(sum_of_words(b->queue, b->sums, plan->teams, &device_sum));
    assert_int_equal(device_sum, sum);
    for (int64_t k = 0; k < plan->destination_length && plan->move != SPATTER_TO_DENSE; k++)
        if (states[k] != MATCHED && (states[k] == TARGETED || destination[k] != SPATTER_POISON))
            fail_msg("cell %lld is wrong", (long long)k);
    free(source);
    free(destination);
    free(states);
}

static void run_configs_on(const machine *host, const ferry_device *device)
{
    target on;
    assert_ok(open_target(host, device, &on));
    on.cache_bytes = 1024; /* so that small configs reach the streaming stores */
    uint64_t seed = 1;
    int streamed = 0;
    const int config_count = full_tests() ? 3000 : is_sampled_build() ? 50 : 125;
    for (int k = 0; k < config_count; k++) {
        spatter_config config = draw_config(&seed, (spatter_kernel)(k % SPATTER_KERNELS));
        spatter_mode mode = {.load_only = random_below(&seed, 2)};
        for (mode.variant = SPATTER_LOOP; mode.variant < SPATTER_VARIANTS; mode.variant++) {
            spatter_plan plan = spatter_make_plan(&config, &on, mode);
            /* It is meant for the host's threads, and PoCL takes seconds for each kernel. */
            if (plan.variant == SPATTER_IN_STREAMS && is_sampled_driver(device))
                continue;
            spatter_buffers b = {.plan = &plan, .queue = on.queue};
            assert_ok(spatter_make_buffers(&b));
            assert_ok(spatter_poison(&b));
            assert_ok(spatter_launch(&b));
            assert_follows_definition(&b);
            assert_ok(spatter_check(&b));
            spatter_free_buffers(&b);
            streamed += plan.layout.past_cache;
        }
        spatter_free_config(&config);
    }
    assert_true(streamed > 0 || is_sampled_driver(device));
    assert_ok(ferry_close(on.queue));
}

TEST(every_variant_follows_the_definition)
{
    machine host;
    assert_ok(inspect_machine(&host));
    /* The check device is too slow for these. */
    for (int index = 0; ferry_device_at(index); index++)
        if (!is_check_device(ferry_device_at(index)))
            run_configs_on(&host, ferry_device_at(index));
}

/* A device that need not exist. */
static spatter_plan plan_for(const spatter_config *config, ferry_device_class device_class,
                             int units)
{
    ferry_device device = {.backend = "openmp",
                           .device_class = device_class,
                           .compute_units = units,
                           .max_team_size = 1024};
    return spatter_make_plan(config, &(target){.device = &device},
                             (spatter_mode){.load_only = device_class == FERRY_GPU});
}

/* Of the pieces of `grain` words: how many have a word that is seen, and how many have all. */
static void count_pieces(const char *seen, int64_t words, int grain, int64_t *some, int64_t *all)
{
    *some = *all = 0;
    for (int64_t first = 0; first < words; first += grain) {
        int count = 0;
        for (int64_t k = first; k < first + grain && k < words; k++)
            count += seen[k];
        *some += count > 0;
        *all += count == grain;
    }
}

TEST(traffic_counts_each_line_or_sector_once)
{
    uint64_t seed = 2;
    for (int k = 0; k < 300; k++) {
        const bool scatters = k % 3 == 0, is_gpu = !scatters || k % 2;
        spatter_config config = draw_config(&seed, scatters ? SPATTER_SCATTER : SPATTER_GATHER);
        const ferry_device device = {.device_class = is_gpu ? FERRY_GPU : FERRY_CPU};
        spatter_plan plan = plan_for(&config, device.device_class, 1);
        int64_t words = scatters ? plan.destination_length : plan.source_length;
        char *seen = calloc((size_t)words, 1);
        assert_non_null(seen);
        int64_t length = plan.layout.length, lines, pieces, whole;
        for (int64_t n = 0; n < config.count * length; n++) {
            transfer one = transfer_of(&config, n / length, n % length, length);
            seen[scatters ? one.to : one.from] = 1;
        }
        const int grain = is_gpu ? 4 : 8;
        count_pieces(seen, words, 8, &lines, &whole);
        count_pieces(seen, words, grain, &pieces, &whole);
        int64_t others = 8 * length * (1 + (scatters ? plan.layout.slots : 0));
        traffic got;
        assert_ok(spatter_traffic(&plan, &device, &got));
        assert_int_equal((int64_t)got.footprint, 64 * lines + others);
        assert_int_equal((int64_t)got.read, 8 * grain * (pieces - (scatters ? whole : 0)) + others);
        assert_int_equal((int64_t)got.written, scatters ? 8 * grain * pieces : 0);
        free(seen);
        spatter_free_config(&config);
    }
}

TEST(threads_share_no_dense_page_and_any_count_is_covered)
{
    int64_t entries[8] = {0};
    spatter_config config = {.patterns = {{entries, 8, 0, 0}}, .count = 1000, .wrap = 1};
    spatter_plan plan = plan_for(&config, FERRY_CPU, 7);
    assert_int_equal(plan.teams, 7);
    assert_true(plan.destination_length >= 7 * 512);

    for (config.count = 1; config.count < INT64_C(1) << 48; config.count = 3 * config.count + 1) {
        plan = plan_for(&config, FERRY_GPU, 132);
        const spatter_layout *layout = &plan.layout;
        assert_true(layout->blocks * layout->rows * layout->steps >= config.count);
        assert_true(plan.teams <= INT32_MAX && layout->steps * layout->stride <= INT32_MAX);
    }
}

TEST(a_random_order_draws_evenly_with_replacement)
{
    enum { COUNT = 100000 };
    static char drawn[COUNT];
    int distinct = 0, low = 0, same = 0;
    for (int i = 0; i < COUNT; i++) {
        ferry_index base = spatter_base_index(42, COUNT, i);
        assert_in_range(base, 0, COUNT - 1);
        distinct += !drawn[base];
        drawn[base] = 1;
        low += base < COUNT / 2;
        same += base == spatter_base_index(43, COUNT, i);
    }
    assert_in_range(distinct, 62700, 63700); /* 1 - 1/e of them */
    assert_in_range(low, 49300, 50700);
    assert_in_range(same, 0, 10);
}

int main(void)
{
    return run_cases(NULL);
}
