#include "job.h"

#include <ferry/sparse.h>

#include <string.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef enum { VARIANT_CHOSEN, VARIANT_ASKED, VARIANT_BY_STRATEGY } variant_rule;

/* What a case's time grows with. */
typedef enum { WORK_IN_BYTES, WORK_IN_FLOPS, WORK_FIXED } work_rule;

typedef struct {
    const char *workload;
    const char *const *keys; /* of the details that define the work */
    variant_rule variant;
    work_rule work;
    bool sets_own_length; /* so its bytes and flops are an outcome */
    bool measures_a_limit;
} job_rule;

static const job_rule rules[] = {
    {"stream", KEYS("type", "size"), .work = WORK_IN_BYTES},
    {"scan", KEYS("type", "rows", "size"), .variant = VARIANT_ASKED},
    {"sort", KEYS("type", "rows", "size"), .work = WORK_IN_BYTES},
    {"spmv", KEYS("type", "rows", "cols", "nnz", "operation", "offset_bits", "vectors", "order"),
     .variant = VARIANT_BY_STRATEGY},
    {"spatter",
     KEYS("kernel", "count", "delta", "delta_gather", "delta_scatter", "wrap", "pattern_length",
          "pattern", "pattern_gather", "pattern_scatter", "load_only", "atomic_writes"),
     .work = WORK_IN_BYTES},
    {"polybench", KEYS("type", "sizes", "tree", "input"), VARIANT_ASKED, .work = WORK_IN_FLOPS},
    {"cg", KEYS("type", "rows", "nnz", "ranks"), .sets_own_length = true},
    {"peak", KEYS("type"), VARIANT_ASKED, WORK_IN_FLOPS, .measures_a_limit = true},
    {"levels", KEYS("footprint_bytes", "access"), .sets_own_length = true,
     .measures_a_limit = true},
    {"latency", KEYS("footprint_bytes"), .work = WORK_FIXED, .measures_a_limit = true},
    {"launch", KEYS("type"), .work = WORK_FIXED, .measures_a_limit = true},
    {"copies", KEYS("type"), .measures_a_limit = true},
    {"numa", KEYS("type"), .measures_a_limit = true},
    {"soak", KEYS("interval"), .work = WORK_IN_FLOPS, .measures_a_limit = true},
    {NULL, KEYS("type", "size", "sizes"), .work = WORK_IN_BYTES},
};

static const job_rule *rule_named(const char *workload)
{
    const job_rule *rule = rules;
    while (rule->workload && strcmp(rule->workload, workload) != 0)
        rule++;
    return rule;
}

static const job_rule *rule_of(const saved_result *result)
{
    return rule_named(result->workload);
}

static bool is_size(const char *key)
{
    for (const char *const *size =
             KEYS("size", "sizes", "rows", "cols", "nnz", "count", "footprint_bytes");
         *size; size++)
        if (!strcmp(*size, key))
            return true;
    return false;
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U + 1;
    return hash ^ hash >> 29;
}

static uint64_t mix_number(uint64_t hash, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return mix(hash, bits);
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = mix(hash, (unsigned char)*text);
    return mix(hash, 0);
}

/* Tools that rewrite JSON may reorder members, and turn 1.0 into 1. */
static uint64_t mix_value(uint64_t hash, json_t *value)
{
    if (json_is_number(value))
        return mix_number(hash, json_number_value(value));
    if (json_is_string(value))
        return mix_text(hash, json_string_value(value));
    for (size_t k = 0; k < json_array_size(value); k++)
        hash = mix_value(hash, json_array_get(value, k));
    uint64_t members = json_is_true(value);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        members += mix_value(mix_text(0, json_object_iter_key(at)), json_object_iter_value(at));
    return mix(hash, members);
}

static const char *asked_strategy(const saved_result *result)
{
    const char *named = saved_detail_text(result, "strategy"), *each;
    if (*named)
        return strcmp(named, "auto") ? named : "";
    for (int k = 1; (each = ferry_spmv_strategy_at(k)); k++)
        if (!strncmp(result->variant, each, strlen(each)) && strlen(each) > strlen(named))
            named = each;
    return named;
}

void saved_identify(saved_result *result)
{
    const job_rule *rule = rule_of(result);
    result->asked = rule->variant == VARIANT_BY_STRATEGY ? asked_strategy(result)
                    : rule->variant == VARIANT_ASKED     ? result->variant
                                                         : "";
    uint64_t hash = mix_number(0, saved_spans_ranks(result) ? result->ranks.count : 1);
    result->shape = hash;
    for (const char *const *key = rule->keys; *key; key++) {
        uint64_t value = strcmp(*key, "type") ? mix_value(0, json_object_get(result->details, *key))
                                              : mix_text(0, saved_type(result));
        hash = mix(hash, value);
        result->shape = mix(result->shape, is_size(*key) ? 0 : value);
    }
    if (!rule->sets_own_length)
        hash = mix_number(mix_number(hash, result->bytes), result->flops);
    result->job = hash;
}

int saved_order_names(const saved_result *a, const saved_result *b)
{
    int order = strcmp(a->workload, b->workload);
    return order ? order : strcmp(a->name, b->name);
}

int saved_order_cases(const saved_result *a, const saved_result *b)
{
    int order = saved_order_names(a, b);
    if (!order)
        order = (a->job > b->job) - (a->job < b->job);
    return order ? order : strcmp(a->asked, b->asked);
}

int saved_order_shapes(const saved_result *a, const saved_result *b)
{
    int order = saved_order_names(a, b);
    if (!order)
        order = (a->shape > b->shape) - (a->shape < b->shape);
    return order ? order : strcmp(a->asked, b->asked);
}

double saved_work(const saved_result *result)
{
    if (!rule_of(result)->sets_own_length)
        return 1;
    return result->bytes > 0 ? result->bytes : 1;
}

double saved_work_at_any_size(const saved_result *result)
{
    work_rule work = rule_of(result)->work;
    double amount = work == WORK_IN_FLOPS && result->flops > 0 ? result->flops : result->bytes;
    return work != WORK_FIXED && amount > 0 ? amount : 1;
}

bool saved_sizes_differ(double a, double b)
{
    return a > 0 && b > 0 && fmin(a, b) < 0.98 * fmax(a, b);
}

static short_text contrast(const char *what, double usual, double own)
{
    return format_text("%s of %s, not %s", format_bytes(own).text, what, format_bytes(usual).text);
}

short_text saved_resizing(const saved_document *a, const saved_result *in_a,
                          const saved_document *b, const saved_result *in_b)
{
    const saved_device *of_a = in_a->on, *of_b = in_b->on;
    if (of_a->compute_units > 0 && of_b->compute_units > 0 &&
        of_a->compute_units != of_b->compute_units)
        return format_text("%s, not %.0f", saved_count_units(of_b).text, of_a->compute_units);
    if (saved_sizes_differ(of_a->cache_bytes, of_b->cache_bytes))
        return contrast("cache", of_a->cache_bytes, of_b->cache_bytes);
    bool shrank = in_b->bytes < in_a->bytes;
    if (saved_sizes_differ(of_a->memory_bytes, of_b->memory_bytes) &&
        shrank == (of_b->memory_bytes < of_a->memory_bytes))
        return contrast("memory", of_a->memory_bytes, of_b->memory_bytes);
    /* It always varies a little, and cases shrink by halves. */
    double spare_of_smaller = (shrank ? b : a)->spare_memory_bytes;
    if (spare_of_smaller > 0 && 1.5 * spare_of_smaller < (shrank ? a : b)->spare_memory_bytes)
        return contrast("spare host memory", a->spare_memory_bytes, b->spare_memory_bytes);
    return (short_text){""};
}

bool has_bandwidth(const char *workload, double bytes, double flops)
{
    const job_rule *rule = rule_named(workload);
    return rule->work != WORK_FIXED && !(rule->measures_a_limit && flops > bytes);
}

double saved_bandwidth(const saved_result *result)
{
    return has_bandwidth(result->workload, result->bytes, result->flops)
               ? saved_rate(result, result->bytes)
               : 0;
}

bool saved_is_under_roofline(const saved_result *result)
{
    return !rule_of(result)->measures_a_limit && !saved_spans_ranks(result);
}

case_limits saved_limits(const saved_result *result, const saved_device *device)
{
    if (result->limits.ceiling > 0 || result->limits.peak > 0 || device->ceiling.best <= 0 ||
        !saved_is_under_roofline(result))
        return result->limits;
    const char *type = saved_type(result);
    double peak =
        !strcmp(type, "f32") || !strcmp(type, "c32") ? device->peak.f32 : device->peak.f64;
    return (case_limits){"memory", result->bytes, device->ceiling.best, result->flops,
                         *type == 'i' || *type == 'u' ? 0 : peak};
}

short_text name_result(const saved_result *r)
{
    return *r->asked ? format_text("%s %s (%s)", r->workload, r->name, r->asked)
                     : format_text("%s %s", r->workload, r->name);
}

static void add_value(short_text *text, const char *key, json_t *value)
{
    const char *gap = *text->text ? " " : "";
    if (json_is_number(value))
        *text = format_text("%s%s%s=%.15g", text->text, gap, key, json_number_value(value));
    else if (json_is_string(value))
        *text = format_text("%s%s%s", text->text, gap, json_string_value(value));
    else if (json_is_true(value))
        *text = format_text("%s%s%s", text->text, gap, key);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        add_value(text, json_object_iter_key(at), json_object_iter_value(at));
}

short_text saved_describe_job(const saved_result *result)
{
    short_text text = {""};
    for (const char *const *key = rule_of(result)->keys; *key; key++)
        add_value(&text, *key, json_object_get(result->details, *key));
    if (!*text.text && result->bytes > 0)
        text = format_text("bytes=%.15g", result->bytes);
    if (saved_spans_ranks(result) && saved_detail(result, "ranks") <= 0)
        text = format_text("%s%sranks=%.0f", text.text, *text.text ? " " : "", result->ranks.count);
    return text;
}
