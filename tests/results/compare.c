/* ferry compare, of the sample and a changed copy. */
#include "sample.h"

#include <string.h>

/* The sample's failed case would fail every comparison, so here it has a time. */
static json_t *load_sound_sample(void)
{
    json_t *document = load_sample(), *failed = result_at(document, SPMV_FAILED);
    json_object_del(failed, "error");
    set_member(failed, "verified", "true");
    set_member(failed, "seconds", "{\"min\": 1, \"median\": 1, \"max\": 1}");
    return document;
}

#define OLD (temporary_path("sound.json"))

static int save_old(void **state)
{
    (void)state;
    save(load_sound_sample(), "sound.json");
    return 0;
}

static json_t *compare_with(json_t *changed, int status)
{
    const char *path = save(changed, "new.json");
    json_t *found = run_expecting(status, FERRY("compare", OLD, path, "--json"), NULL).document;
    assert_int_equal(json_is_true(member(found, "passed")), status == 0);
    return found;
}

static json_t *with_times_scaled(size_t place, double factor)
{
    json_t *document = load_sound_sample();
    scale_times(result_at(document, place), factor);
    return document;
}

static json_t *only_case(json_t *comparison, const char *verdict)
{
    assert_int_equal(integer_at(member(comparison, "counts"), verdict), 1);
    json_t *cases = member(comparison, "cases");
    size_t place = 0;
    while (strcmp(text_at(json_array_get(cases, place), "verdict"), verdict) != 0)
        place++;
    return json_array_get(cases, place);
}

static void the_order_of_results_is_no_change(void **state)
{
    (void)state;
    json_t *document = load_sound_sample(), *reversed = json_array();
    for (size_t k = 0; k < SAMPLE_RESULTS; k++)
        json_array_insert(reversed, 0, result_at(document, k));
    json_object_set_new(document, "results", reversed);
    json_t *found = compare_with(document, 0);
    assert_int_equal(integer_at(found, "counts.same"), SAMPLE_RESULTS);
    assert_int_equal(json_array_size(member(found, "differences")), 0);
}

static void a_slowdown_of_15_percent_is_caught(void **state)
{
    (void)state;
    json_t *slower = only_case(compare_with(with_times_scaled(GEMM_CPU, 1.15), 1), "slower");
    assert_string_equal(text_at(slower, "case"), "gemm");
    assert_string_equal(text_at(slower, "device"), "openmp");
    assert_string_equal(text_at(slower, "new.variant"), "tuned");
    assert_float_equal(real_at(slower, "ratio"), 1.15, 1e-6);
    /* Quartiles 2% apart are a deviation of 1.483%, and 2 × √2 of that is 4.193%. */
    assert_float_equal(real_at(slower, "noise"), 0.04193, 1e-5);

    const char *path = temporary_path("new.json");
    assert_contains(run_expecting(1, FERRY("compare", OLD, path), NULL).out,
                    "1 case is slower by more than 10%");
    assert_contains(run_verified(FERRY("compare", OLD, path, "--threshold=20")).out,
                    "No case is slower by more than 20%");
    assert_contains(run_verified(FERRY("compare", path, OLD)).out, "1 faster");
}

static void a_small_slowdown_needs_a_lower_threshold(void **state)
{
    (void)state;
    assert_int_equal(integer_at(compare_with(with_times_scaled(TRIAD_GPU, 1.08), 0), "counts.same"),
                     SAMPLE_RESULTS);
    run_expecting(1, FERRY("compare", OLD, temporary_path("new.json"), "--threshold=5%"), NULL);
}

static void a_wide_spread_excuses_only_so_much(void **state)
{
    (void)state;
    only_case(compare_with(with_times_scaled(SPMV_NOISY, 1.5), 0), "noisy");
    only_case(compare_with(with_times_scaled(SPMV_NOISY, 2), 1), "slower");
}

static const char *copies_file(double time_factor, const char *name)
{
    json_t *document = with_times_scaled(TRIAD_GPU, time_factor);
    set_member(result_at(document, TRIAD_GPU), "workload", "\"copies\"");
    return save(document, name);
}

static void a_busy_bus_is_noise_and_half_a_link_is_not(void **state)
{
    (void)state;
    const char *old = copies_file(1, "old.json");
    only_case(run_verified(FERRY("compare", old, copies_file(1.4, "busy.json"), "--json")).document,
              "noisy");
    run_expecting(1, FERRY("compare", old, copies_file(2, "half.json")), NULL);
}

static void a_best_run_that_held_raises_no_alarm(void **state)
{
    (void)state;
    json_t *document = with_times_scaled(TRIAD_CPU, 1.3);
    set_member(member(result_at(document, TRIAD_CPU), "seconds"), "min", "0.0294");
    only_case(compare_with(document, 0), "noisy");
}

static void a_wrong_case_fails_only_in_new(void **state)
{
    (void)state;
    assert_string_equal(text_at(only_case(compare_with(load_sample(), 1), "unverified"), "case"),
                        "rmat");
    outcome run = run_expecting(1, FERRY("compare", SAMPLE, SAMPLE, "--allow-missing"), NULL);
    assert_contains(run.out, "13 same, 1 unverified.");
    assert_contains(run.err, "1 case is unverified in");
    assert_contains(run_verified(FERRY("compare", SAMPLE, OLD)).out, "13 same, 1 fixed.");

    json_t *document = load_sound_sample(), *added = json_deep_copy(result_at(document, TRIAD_GPU));
    set_member(added, "case", "\"added\"");
    set_member(added, "verified", "false");
    set_member(added, "error", "\"a[0] is wrong\"");
    json_array_append_new(member(document, "results"), added);
    assert_contains(run_expecting(1, FERRY("compare", OLD, save(document, "new.json")), NULL).out,
                    "a[0] is wrong");
}

static void a_check_that_was_turned_off_fails(void **state)
{
    (void)state;
    json_t *document = load_sound_sample();
    set_member(result_at(document, GEMM_CPU), "verified", "null");
    assert_string_equal(text_at(only_case(compare_with(document, 1), "unverified"), "case"),
                        "gemm");
    assert_contains(run_verified(FERRY("compare", temporary_path("new.json"), OLD)).out,
                    "unverified, as its check was off");
}

static void a_missing_case_fails_unless_allowed(void **state)
{
    (void)state;
    json_t *document = load_sound_sample();
    json_array_remove(member(document, "results"), STRIDE_8);
    assert_string_equal(text_at(only_case(compare_with(document, 1), "missing"), "case"),
                        "gather stride 8");
    const char *path = temporary_path("new.json");
    assert_contains(run_expecting(1, FERRY("compare", OLD, path), NULL).err, "--allow-missing");
    assert_contains(run_verified(FERRY("compare", OLD, path, "--allow-missing")).out,
                    "13 same, 1 missing.");
    assert_contains(run_verified(FERRY("compare", path, OLD)).out, "13 same, 1 new.");
}

static void no_case_in_common_always_fails(void **state)
{
    (void)state;
    const char *none = write_temporary_text("none.json", "{\"format\": 1, \"results\": []}");
    assert_contains(run_expecting(1, FERRY("compare", OLD, none, "--allow-missing"), NULL).err,
                    "no case in common");
    run_expecting(1, FERRY("compare", none, OLD), NULL);
}

static void another_size_is_another_case(void **state)
{
    (void)state;
    json_t *document = with_times_scaled(GEMM_GPU, 2);
    set_member(member(result_at(document, GEMM_GPU), "details.sizes"), "NI", "2000");
    json_t *found = compare_with(document, 1);
    assert_contains(text_at(only_case(found, "missing"), "job"), "NI=1000");
    assert_contains(text_at(only_case(found, "new"), "job"), "NI=2000");
}

static void another_choice_of_ferrys_is_the_same_case(void **state)
{
    (void)state;
    json_t *document = with_times_scaled(SPMV_AUTO, 2);
    set_member(result_at(document, SPMV_AUTO), "variant", "\"thread-row\"");
    json_t *slower = only_case(compare_with(document, 1), "slower");
    assert_string_equal(text_at(slower, "old.variant"), "adaptive");
    assert_float_equal(real_at(slower, "ratio"), 2, 1e-6);
}

static void differences_between_machines_are_noted(void **state)
{
    (void)state;
    json_t *document = load_sound_sample();
    set_member(member(document, "machine"), "cores", "8");
    set_member(device_at(document, 1), "driver", "\"CUDA 13.0\"");
    set_member(member(device_at(document, 1), "ceiling"), "best", "1.95e12");
    assert_contains(run_verified(FERRY("compare", OLD, save(document, "new.json"))).out,
                    "differ:\n  cores: 16 -> 8\n  cuda:0 driver: CUDA 12.0 -> CUDA 13.0\n\n");
}

static void gaps_are_warned_of_and_names_stay_text(void **state)
{
    (void)state;
    json_t *document = load_sound_sample();
    extend_names(document, "\033[1m\r");
    set_member(document, "interrupted", "true");
    outcome run = run_expecting(1, FERRY("compare", OLD, save(document, "new.json")), NULL);
    assert_contains(run.err, "interrupted");
    assert_contains(run.out, "triad?[1m?");
    assert_null(strpbrk(run.out, "\033\r"));
}

static void bad_usage_is_refused(void **state)
{
    (void)state;
    assert_usage_error(FERRY("compare", OLD), WORDS("two result files"));
    assert_usage_error(FERRY("compare", "-", "-"), WORDS("only once"));
    assert_usage_error(FERRY("compare", OLD, OLD, "--threshold=-1"), WORDS("'-1'"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_results_is_no_change),
        cmocka_unit_test(a_slowdown_of_15_percent_is_caught),
        cmocka_unit_test(a_small_slowdown_needs_a_lower_threshold),
        cmocka_unit_test(a_wide_spread_excuses_only_so_much),
        cmocka_unit_test(a_busy_bus_is_noise_and_half_a_link_is_not),
        cmocka_unit_test(a_best_run_that_held_raises_no_alarm),
        cmocka_unit_test(a_wrong_case_fails_only_in_new),
        cmocka_unit_test(a_check_that_was_turned_off_fails),
        cmocka_unit_test(a_missing_case_fails_unless_allowed),
        cmocka_unit_test(no_case_in_common_always_fails),
        cmocka_unit_test(another_size_is_another_case),
        cmocka_unit_test(another_choice_of_ferrys_is_the_same_case),
        cmocka_unit_test(differences_between_machines_are_noted),
        cmocka_unit_test(gaps_are_warned_of_and_names_stay_text),
        cmocka_unit_test(bad_usage_is_refused),
    };
    return cmocka_run_group_tests(tests, save_old, NULL);
}
