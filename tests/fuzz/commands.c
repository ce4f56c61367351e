/* What the workloads read: command lines, Spatter's patterns and suites, and PolyBench's files. */
#include "fuzz.h"

#include "harness/workload.h"
#include "workloads/polybench/block_file.h"
#include "workloads/polybench/flags.h"
#include "workloads/spatter/flags.h"
#include "workloads/spatter/legacy.h"
#include "workloads/spatter/modifiers.h"
#include "workloads/spatter/suite.h"
#include "workloads/spmv/flags.h"
#include <ferry/type.h>

#include <stdlib.h>
#include <string.h>

extern const workload spatter_workload, polybench_workload, spmv_workload;

static bool parse_line(const workload *command, const char *text, arguments *given)
{
    int count;
    char **words = words_of(command->syntax.name, text, &count);
    return succeeded(parse_arguments(&command->syntax, measuring_flags, count, words, given));
}

static bool same_entries(const spatter_pattern *a, const spatter_pattern *b)
{
    return a->length == b->length &&
           memcmp(a->entries, b->entries, (size_t)a->length * sizeof *a->entries) == 0;
}

/* Entries keep their place in the page, and share a page exactly if they did before. */
static void check_compression(const spatter_pattern *pattern, spatter_pattern *copy)
{
    enum { PAGE = 512, COMPARED = 40 };
    REQUIRE(spatter_apply_modifiers(copy, copy->length, INT64_MAX, true) == FERRY_OK);
    for (ferry_index j = 0; j < copy->length && j < COMPARED; j++) {
        int64_t before = pattern->entries[j] % INT64_MAX, after = copy->entries[j];
        REQUIRE(before % PAGE == after % PAGE && after / PAGE <= j);
        for (ferry_index k = 0; k < j; k++)
            REQUIRE((before / PAGE == pattern->entries[k] % INT64_MAX / PAGE) ==
                    (after / PAGE == copy->entries[k] / PAGE));
    }
}

static void fuzz_pattern(const char *text, size_t size)
{
    (void)size;
    spatter_pattern pattern, again;
    ferry_index predicted;
    bool fits = succeeded(spatter_check_generator_size(text, FUZZ_MEMORY / 16, &predicted));
    if (succeeded(spatter_parse_pattern(text, FUZZ_MEMORY / 16, &pattern))) {
        bool is_generator = strpbrk(text, "UML") != NULL;
        REQUIRE(pattern.length > 0 && fits);
        REQUIRE(predicted == (is_generator ? pattern.length : 0));
        char *list = calloc((size_t)pattern.length, 24), *end = list;
        REQUIRE(list);
        for (ferry_index j = 0; j < pattern.length; j++)
            end += snprintf(end, 24, "%s%lld", j ? "," : "", (long long)pattern.entries[j]);
        REQUIRE(spatter_parse_pattern(list, FUZZ_MEMORY, &again) == FERRY_OK);
        REQUIRE(same_entries(&pattern, &again));
        check_compression(&pattern, &again);
        spatter_free_pattern(&again);
        free(list);
    }
    spatter_free_pattern(&pattern);
}

/* A config whose sizes are accepted stays within its buffers. */
static void check_configs(const spatter_list *list)
{
    for (const spatter_config *config = list->configs; config < list->configs + list->count;
         config++) {
        if (!succeeded(spatter_check_sizes(config)))
            continue;
        const spatter_role sides[] = {spatter_form_of(config)->read,
                                      spatter_form_of(config)->write};
        REQUIRE(spatter_bytes_moved(config) > 0);
        for (int k = 0; k < 2; k++) {
            for (ferry_index j = 0; sides[k] != SPATTER_NO_ROLE && j < spatter_length(config);
                 j++) {
                int64_t entry = spatter_entry(config, sides[k], j);
                REQUIRE(entry >= 0 && entry + config->deltas[sides[k]] * (config->count - 1) <
                                          spatter_sparse_length(config, sides[k]));
            }
        }
    }
}

static void fuzz_suite(const char *text, size_t size)
{
    const char *path = scratch_file("suite.json", text, size);
    spatter_list list = {0};
    size_t memory = FUZZ_MEMORY;
    if (succeeded(spatter_add_suite_file(path, &(spatter_settings){0}, &memory, &list)))
        check_configs(&list);
    spatter_free_list(&list);
}

static void fuzz_spatter_flags(const char *text, size_t size)
{
    (void)size;
    arguments given;
    spatter_settings from = {.given = &given, .clock_seed = 1};
    spatter_list list = {0};
    size_t memory = FUZZ_MEMORY;
    if (parse_line(&spatter_workload, text, &given) &&
        succeeded(spatter_check_legacy_flags(&given)) &&
        succeeded(spatter_read_mode(&given, &(spatter_mode){0})) &&
        succeeded(spatter_read_output(&given, &(spatter_output){0})) &&
        succeeded(spatter_check_flags(&from)) &&
        succeeded(spatter_add_flag_config(&from, &memory, &list)))
        check_configs(&list);
    spatter_free_list(&list);
}

static void fuzz_polybench_flags(const char *text, size_t size)
{
    (void)size;
    arguments given;
    polybench_request request = {0};
    if (!parse_line(&polybench_workload, text, &given) || flag_text(&given, "load") ||
        !succeeded(read_polybench_request(&given, &(harness){0}, &request)))
        return;
    REQUIRE(request.problem_count > 0);
    for (const problem *p = request.problems; p < request.problems + request.problem_count; p++) {
        for (int s = 0; p->benchmark->sizes[s].name; s++)
            REQUIRE(p->sizes[s] >= 1 && p->sizes[s] <= LARGEST_SIZE);
        if (succeeded(require_legal_sizes(p)))
            REQUIRE(isfinite(cost_of(p).flops));
    }
}

static void fuzz_spmv_flags(const char *text, size_t size)
{
    (void)size;
    arguments given;
    spmv_settings settings;
    if (parse_line(&spmv_workload, text, &given) && succeeded(spmv_read_flags(&given, &settings)))
        REQUIRE(isfinite(settings.inputs.alpha.re) && isfinite(settings.inputs.alpha.im) &&
                given.operand_count > 0);
}

static void require_saved_alike(const problem *p, ferry_type type)
{
    problem again;
    const char *path = scratch_path("saved");
    REQUIRE(save_problem(path, p, &(block_set){0}) == FERRY_OK);
    REQUIRE(load_problem(path, type, FUZZ_MEMORY, &again) == FERRY_OK);
    REQUIRE(again.benchmark == p->benchmark && again.is_gpu_tree == p->is_gpu_tree);
    REQUIRE(memcmp(again.sizes, p->sizes, sizeof p->sizes) == 0);
    for (int k = 0; k < MAX_BLOCKS; k++)
        REQUIRE(!p->inputs.at[k] ||
                memcmp(again.inputs.at[k], p->inputs.at[k], (size_t)block_bytes(p, k)) == 0);
    free_problem(&again);
}

static void fuzz_blocks(const char *text, size_t size)
{
    problem p;
    ferry_type type = size % 2 ? FERRY_F32 : FERRY_F64;
    if (succeeded(load_problem(scratch_file("blocks", text, size), type, FUZZ_MEMORY, &p)))
        require_saved_alike(&p, type);
    free_problem(&p);
}

static void plant_blocks(void)
{
    const benchmark *b;
    for (int index = 0; (b = benchmark_at(index, FERRY_F64)); index++) {
        problem p = {.benchmark = b};
        for (int s = 0; b->sizes[s].name; s++)
            p.sizes[s] = 3;
        if (require_legal_sizes(&p) != FERRY_OK)
            continue;
        REQUIRE(allocate_blocks(&p, INPUT, &p.inputs) == FERRY_OK);
        REQUIRE(save_problem(scratch_path("seed"), &p, &(block_set){0}) == FERRY_OK);
        plant_file(scratch_path("seed"));
        free_problem(&p);
    }
}

const fuzz_target command_targets[] = {
    {"pattern", 3000, fuzz_pattern,
     SEEDS("0,4,9000000000", "UNIFORM:8:600:NR", "'UNIFORM:4:1:2:'", "MS1:8:2,5:20,0",
           "LAPLACIAN:2:1:1000"),
     NULL},
    {"suite", 500, fuzz_suite,
     SEEDS("[{\"name\": \"a\\\"[1]\", \"pattern\": [0, 4,\n9], \"count\": 1e3, \"delta\": -1}]",
           "[{\"kernel\": \"GS\", \"pattern-gather\": \"UNIFORM:2:1\", \"pattern-scatter\": [1.0, "
           "0], \"compress\": true, \"boundary\": 7}, {\"pattern\": [1], \"pattern\": [2]}]",
           "\xef\xbb\xbf[{\"kernel-name\": \"multigather\", \"pattern\": [5, 6, 7], "
           "\"pattern-gather\": [1, 0], \"pattern-size\": 2, \"wrap\": 3, \"morton\": 1}]"),
     NULL},
    {"spatter-flags", 2000, fuzz_spatter_flags,
     SEEDS("-pUNIFORM:8:1:NR -l 1024 -d4 -w2 --random -q2 -c --variant=loop",
           "-k gs -g 0,1 -u 2,3 -x1 -y 9 --atomic-writes 1 --morton=1 -j1 -e5 stray",
           "--kernel multiscatter --pattern=MS1:4:1:9 -u1,0 --cou=5 -v3 -n name"),
     NULL},
    {"polybench-flags", 2000, fuzz_polybench_flags,
     SEEDS("gemm 2mm --set NI=100,NJ=50 --type f32 --threshold 0.05 --flush-cache 10",
           "all --dataset mini --sizes gpu --set N=7,TSTEPS=2 --variant all --time",
           "lu --input stock --check none --save - --dump"),
     NULL},
    {"spmv-flags", 2000, fuzz_spmv_flags,
     SEEDS("a.mtx --alpha 2-0.5i --beta=1e3j --type c32 --strategy all --group-width 32 --csv",
           "- --x x --transpose --verify device -f csr --compute-units 4",
           "a.mtx --vectors 8 --order columns"),
     NULL},
    {"blocks", 800, fuzz_blocks,
     SEEDS("# lu N=2 cuda=1\n% note\ninput A 2 2\n1.5 -2\n3e9 4\narray A 2 2\n0 0\n0 0\n"),
     plant_blocks},
    {0},
};
