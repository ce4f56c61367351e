/* Help, flags, devices and output. */
#include "invoke.h"
#include "support/cases.h"

#include <ferry/device.h>

#include <stdio.h>
#include <string.h>

TEST(every_command_has_help_with_examples)
{
    char overview[4096], name[32];
    snprintf(overview, sizeof overview, "%s", run_verified(FERRY("--help")).out);
    assert_contains(overview, "Commands:\n  devices ");
    for (const char *line = strstr(overview, "  devices "); *line == ' ';
         line = strchr(line, '\n') + 1) {
        assert_int_equal(sscanf(line, "%31s", name), 1);
        const char *examples = strstr(run_verified(FERRY(name, "--help")).out, "Examples:");
        assert_non_null(examples);
        assert_contains(examples, name);
    }
    assert_contains(run_verified(FERRY("--version")).out, "ferry 0.");
}

TEST(bad_usage_names_its_cause)
{
    assert_usage_error(WORDS(FERRY_PROGRAM), WORDS("no command"));
    assert_usage_error(FERRY("steam"), WORDS("'steam'"));
    assert_usage_error(FERRY("stream", "--sise", "5"), WORDS("--sise"));
    assert_usage_error(FERRY("stream", "-Z"), WORDS("-Z"));
    assert_usage_error(FERRY("stream", "--size"), WORDS("--size needs a value"));
    assert_usage_error(FERRY("stream", "--json=1"), WORDS("--json takes no value"));
    assert_usage_error(FERRY("stream", "1000"), WORDS("'1000'"));
    assert_usage_error(FERRY("stream", "--runs", "0"), WORDS("--runs", "at least 1"));
    assert_usage_error(FERRY("stream", "--runs", "1e6"), WORDS("--runs", "1e6"));
}

TEST(an_absent_device_is_an_error)
{
    assert_usage_error(FERRY("stream", "--device", "abacus"), WORDS("abacus"));
    assert_usage_error(FERRY("stream", "--device", "serial,cuda:99"), WORDS("cuda"));
    assert_usage_error(FERRY("stream", "--device", ""), WORDS("--device"));
    outcome run = run_expecting(2, FERRY("stream"), WORDS("FERRY_DEVICE=abacus"));
    assert_contains(run.err, "abacus");
}

TEST(the_flag_overrides_the_environment)
{
    const char *const *environment = WORDS("FERRY_DEVICE=serial");
    outcome run = run_expecting(0, FERRY("stream", "--size=9", QUICK, "--json"), environment);
    assert_string_equal(text_at(json_array_get(run.results, 0), "device"), "serial");
    run = run_expecting(0, FERRY("stream", "--size=9", "-bOpenMP", QUICK, "--json"), environment);
    assert_string_equal(text_at(json_array_get(run.results, 0), "device"), "openmp");
}

static bool lists_backend(json_t *list, const char *backend, const char *filled_key)
{
    for (size_t k = 0; k < json_array_size(list); k++)
        if (!strcmp(text_at(json_array_get(list, k), "backend"), backend))
            return *text_at(json_array_get(list, k), filled_key);
    return false;
}

TEST(each_backend_has_a_device_or_a_reason)
{
    const char *backend;
    json_t *document = run_verified(FERRY("devices", "--json")).document;
    assert_true(lists_backend(member(document, "devices"), "serial", "name"));
    for (int index = 0; (backend = ferry_backend_at(index)); index++)
        assert_true(lists_backend(member(document, "devices"), backend, "name") !=
                    lists_backend(member(document, "unavailable"), backend, "reason"));
    const char *table = run_verified(FERRY("devices")).out;
    for (int index = 0; (backend = ferry_backend_at(index)); index++)
        assert_contains(table, backend);
}

TEST(lost_output_is_an_error)
{
    for (const char *const *script =
             WORDS("\"$0\" --version >/dev/full", "\"$0\" devices >/dev/full",
                   "\"$0\" stream -bserial --size 9 --no-ceiling >/dev/full",
                   "\"$0\" stream -bserial --size 9 --no-ceiling --json >/dev/full");
         *script; script++)
        assert_usage_error(WORDS("sh", "-c", *script, FERRY_PROGRAM),
                           WORDS("standard output", "No space"));
}

TEST(names_stay_text)
{
    const char *suite = write_temporary_text(
        "bad\xff.json", "[{\"pattern\": [0], \"name\": \"caf\\u00e9\\u001b[2J\\u009b\\n\"},"
                        " {\"pattern\": [0], \"\\u001b[H\": 1}]");
    outcome run = run_verified(FERRY("tune", "spatter", "-f", suite, "-bserial", QUICK));
    assert_contains(run.out, "spatter   caf\xc3\xa9?[2J???  serial");
    assert_contains(run.out, "spatter   bad?:1       serial");
    assert_contains(run.err, "bad?.json: config 1: key \"?[H\"");
    run = run_verified(FERRY("spatter", "-f", suite, "-bserial", QUICK, "--json"));
    assert_string_equal(text_at(json_array_get(run.results, 0), "case"),
                        "caf\xc3\xa9\033[2J\xc2\x9b\n");
    assert_string_equal(text_at(json_array_get(run.results, 1), "case"), "bad?:1");
}

int main(void)
{
    return run_cases(NULL);
}
