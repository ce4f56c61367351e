#include "job.h"

#include <ferry/sparse.h>

#include <string.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef enum { VARIANT_CHOSEN, VARIANT_ASKED, VARIANT_BY_STRATEGY } variant_rule;

typedef struct {
    const char *workload;
    const char *const *keys; /* of the details that define the work */
    variant_rule variant;
    bool sets_own_length; /* so its bytes and flops are an outcome */
} job_rule;

static const job_rule rules[] = {
    {"stream", KEYS("size"), VARIANT_CHOSEN, false},
    {"scan", KEYS("type", "rows", "size"), VARIANT_ASKED, false},
    {"sort", KEYS("type", "rows", "size"), VARIANT_CHOSEN, false},
    {"spmv", KEYS("type", "rows", "cols", "nnz", "operation", "offset_bits", "vectors", "order"),
     VARIANT_BY_STRATEGY, false},
    {"spatter",
     KEYS("kernel", "count", "delta", "delta_gather", "delta_scatter", "wrap", "pattern_length",
          "pattern", "pattern_gather", "pattern_scatter", "load_only", "atomic_writes"),
     VARIANT_CHOSEN, false},
    {"peak", KEYS("type"), VARIANT_ASKED, false},
    {"polybench", KEYS("type", "sizes", "tree", "input"), VARIANT_ASKED, false},
    {"levels", KEYS("footprint_bytes", "access"), VARIANT_CHOSEN, true},
    {"cg", KEYS("type", "rows", "nnz", "ranks"), VARIANT_CHOSEN, true},
    {NULL, KEYS("type", "size", "sizes"), VARIANT_CHOSEN, false},
};

static const job_rule *rule_of(const saved_result *result)
{
    const job_rule *rule = rules;
    while (rule->workload && strcmp(rule->workload, result->workload) != 0)
        rule++;
    return rule;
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
    for (const char *const *key = rule->keys; *key; key++)
        hash = mix_value(hash, json_object_get(result->details, *key));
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

double saved_work(const saved_result *result)
{
    if (!rule_of(result)->sets_own_length)
        return 1;
    return result->bytes > 0 ? result->bytes : 1;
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
