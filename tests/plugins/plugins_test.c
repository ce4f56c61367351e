/* Sound and unsound plug-ins, as the command meets them. It holds the static library. */
#include "cli/invoke.h"
#include "support/cases.h"

#include <ferry/backend.h>

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define STREAM_ON(device) FERRY("stream", "--size", "5000", QUICK, "--json", "--device", device)

static json_t *entry_with(json_t *document, const char *list, const char *key, const char *value)
{
    json_t *entries = member(document, list), *found = NULL;
    for (size_t k = 0; k < json_array_size(entries); k++) {
        if (strcmp(text_at(json_array_get(entries, k), key), value) != 0)
            continue;
        assert_null(found);
        found = json_array_get(entries, k);
    }
    return found;
}

static json_t *list_devices(const char *plugins, const char *setting)
{
    char variable[4 * PATH_MAX];
    snprintf(variable, sizeof variable, "FERRY_PLUGINS=%s", plugins);
    return run_expecting(0, FERRY("devices", "--json"), WORDS(variable, setting)).document;
}

static bool has_device(json_t *document, const char *name)
{
    return entry_with(document, "devices", "name", name) != NULL;
}

/* Loads `path` between two mentions of the example, and finds it unavailable under `name`. */
static void assert_unavailable(const char *path, const char *setting, const char *name,
                               const char *cause, const char *remedy)
{
    char plugins[3 * PATH_MAX];
    snprintf(plugins, sizeof plugins, "%s:%s:%s", EXAMPLE, path, EXAMPLE);
    json_t *document = list_devices(plugins, setting);
    json_t *entry = entry_with(document, "unavailable", "backend", name);
    assert_non_null(entry);
    assert_contains(text_at(entry, "reason"), cause);
    assert_contains(text_at(entry, "reason"), remedy);
    assert_true(has_device(document, "serial") && has_device(document, "threads"));
    assert_false(has_device(document, "faulty"));
}

static void assert_file_refused(const char *path, const char *cause, const char *remedy)
{
    assert_unavailable(path, NULL, path, cause, remedy);
}

static void assert_table_refused(const char *setting, const char *cause, const char *remedy)
{
    assert_unavailable(FAULTY, setting, FAULTY, cause, remedy);
}

static const char *device_of(outcome run)
{
    assert_true(json_is_true(member(json_array_get(run.results, 0), "verified")));
    return text_at(json_array_get(run.results, 0), "device");
}

TEST(plugins_add_devices_that_run_workloads)
{
    json_t *document = list_devices(":" EXAMPLE "::" FAULTY ":", "PLUGIN_FAULT=two-devices");
    assert_string_equal(text_at(entry_with(document, "devices", "name", "threads"), "driver"),
                        "POSIX threads");
    assert_true(has_device(document, "faulty") && has_device(document, "faulty:1"));

    outcome run = run_expecting(0, STREAM_ON("threads"), WORDS("FERRY_PLUGINS=" EXAMPLE));
    assert_string_equal(device_of(run), "threads");
    assert_string_equal(run.err, "");
}

TEST(auto_weighs_a_plugins_preference)
{
    json_t *document = list_devices("", NULL);
    for (size_t k = 0; k < json_array_size(member(document, "devices")); k++) {
        json_t *device = json_array_get(member(document, "devices"), k);
        if (!strcmp(text_at(device, "class"), "gpu") &&
            strcmp(text_at(device, "name"), "check") != 0)
            skip_because("auto takes this machine's GPU");
    }
    const char *const *modest = WORDS("FERRY_DEVICE=", "FERRY_PLUGINS=" FAULTY);
    const char *const *keen =
        WORDS("FERRY_DEVICE=", "FERRY_PLUGINS=" FAULTY, "PLUGIN_FAULT=preferred");
    assert_string_not_equal(device_of(run_expecting(0, STREAM_ON("auto"), modest)), "faulty");
    assert_string_equal(device_of(run_expecting(0, STREAM_ON("auto"), keen)), "faulty");
}

TEST(a_bare_name_is_a_file_in_the_current_folder_and_nowhere_else)
{
    char example[] = EXAMPLE, search[PATH_MAX + 32];
    const char *folder = dirname(example);
    snprintf(search, sizeof search, "LD_LIBRARY_PATH=%s", folder);
    assert_int_equal(chdir(temporary_path(".")), 0);
    json_t *document = list_devices("threads.so", search);
    assert_false(has_device(document, "threads"));
    assert_non_null(entry_with(document, "unavailable", "backend", "./threads.so"));

    assert_int_equal(chdir(folder), 0);
    assert_true(has_device(list_devices("threads.so", NULL), "threads"));
}

TEST(a_missing_or_wrong_file_is_refused)
{
    assert_file_refused(temporary_path("absent.so"), "No such file", "correct FERRY_PLUGINS");
    assert_file_refused(temporary_path("."), "not a file", "the shared library itself");
    assert_int_equal(mkfifo(temporary_path("pipe.so"), 0600), 0);
    assert_file_refused(temporary_path("pipe.so"), "not a file", "the shared library itself");
    assert_file_refused(write_temporary_text("empty.so", ""), "does not load", "shared library");
    assert_file_refused(FERRY_PROGRAM, "does not load", "shared library");
    assert_file_refused(OTHER_LIBRARY, "no plug-in", "FERRY_PLUGIN(table)");

    char *whole = read_whole_file(EXAMPLE, NULL);
    assert_file_refused(write_temporary("head.so", whole, 100), "cut short", "again");
    assert_file_refused(write_temporary("part.so", whole, 4000), "cut short", "again");
    free(whole);
}

TEST(another_version_is_refused)
{
    char newer[64], older[64];
    snprintf(newer, sizeof newer, "has version %d of", FERRY_BACKEND_VERSION + 1);
    snprintf(older, sizeof older, "has version %d of", FERRY_BACKEND_VERSION - 1);
    assert_table_refused("PLUGIN_FAULT=newer-table", newer, "rebuild it");
    assert_table_refused("PLUGIN_FAULT=older-table", older, "rebuild it");
}

TEST(only_a_compiler_ties_a_plugin_to_its_release)
{
    assert_true(has_device(list_devices(FAULTY, "PLUGIN_FAULT=other-release"), "faulty"));
    assert_table_refused("PLUGIN_FAULT=compiler-of-other-release", "the kernels of Ferry",
                         "rebuild it");
}

TEST(a_name_must_be_free_and_plain)
{
    assert_table_refused("PLUGIN_NAME=serial", "serial is taken by a built-in backend", "rename");
    assert_table_refused("PLUGIN_NAME=threads", "threads is taken by " EXAMPLE, "rename");
    const char *const *settings =
        WORDS("PLUGIN_NAME=", "PLUGIN_NAME=auto", "PLUGIN_NAME=all", "PLUGIN_NAME=Mine",
              "PLUGIN_NAME=mine:1", "PLUGIN_NAME=9lives", "PLUGIN_NAME=abcdefghijklmnopqrstuvwxy");
    for (; *settings; settings++)
        assert_table_refused(*settings, "cannot be called", "rename");
}

TEST(an_incomplete_table_is_refused)
{
    assert_table_refused("PLUGIN_FAULT=no-name", "lacks name", "<ferry/backend.h>");
    assert_table_refused("PLUGIN_FAULT=no-copy", "lacks copy", "<ferry/backend.h>");
    assert_table_refused("PLUGIN_FAULT=half-the-events", "lacks wait", "<ferry/backend.h>");
    assert_table_refused("PLUGIN_FAULT=half-a-compiler", "lacks version", "<ferry/backend.h>");
}

TEST(a_probe_without_a_sound_device_leaves_its_reason)
{
    assert_unavailable(FAULTY, "PLUGIN_FAULT=no-card", "faulty", "no card: slot 3 is empty", "");
    assert_unavailable(FAULTY, "PLUGIN_FAULT=silent-probe", "faulty", "added no device", "");
    assert_unavailable(FAULTY, "PLUGIN_FAULT=no-units", "faulty", "compute_units of 0", "from 1");
    assert_unavailable(FAULTY, "PLUGIN_FAULT=no-model", "faulty", "lacks model", "set it");
    assert_unavailable(FAULTY, "PLUGIN_FAULT=wrong-table", "faulty", "ferry_add_device", "its own");
}

TEST(asking_for_a_refused_plugin_tells_why_and_other_devices_run)
{
    const char *const *newer = WORDS("FERRY_PLUGINS=" FAULTY, "PLUGIN_FAULT=newer-table");
    outcome run = run_expecting(2, FERRY("stream", "--device", "faulty"), newer);
    assert_contains(run.err, FAULTY " was refused because it has version");
    run = run_expecting(0, STREAM_ON("serial"), newer);
    assert_string_equal(device_of(run), "serial");
    assert_contains(run.err, "warning: the plug-in " FAULTY);

    run = run_expecting(2, FERRY("stream", "--device", "threads"), WORDS("FERRY_PLUGINS="));
    assert_contains(run.err, "FERRY_PLUGINS adds others");
}

TEST(the_table_of_devices_holds_long_and_unprintable_names)
{
    const char *const *settings = WORDS("FERRY_PLUGINS=" FAULTY ":/absent/\033\xff.so",
                                        "PLUGIN_NAME=abcdefghijklmnopqrstuvwx");
    outcome run = run_expecting(0, FERRY("devices"), settings);
    assert_contains(run.out, "\nabcdefghijklmnopqrstuvwx  CPU");
    assert_contains(run.out, "\n/absent/??.so  it cannot be read");
    run_expecting(0, FERRY("devices", "--json"), settings);
}

TEST(naming_a_built_in_device_loads_no_plugin)
{
    const ferry_device *device;
    setenv("FERRY_PLUGINS", EXAMPLE, 1);
    assert_ok(ferry_find_device("openmp", &device));
    assert_null(dlopen(EXAMPLE, RTLD_NOW | RTLD_NOLOAD));
    assert_ok(ferry_find_device("threads", &device));
    assert_non_null(dlopen(EXAMPLE, RTLD_NOW | RTLD_NOLOAD));
    unsetenv("FERRY_PLUGINS");
}

int main(void)
{
    /* The command runs some fifty times, and need not start an OpenCL driver for each. */
    setenv("OCL_ICD_VENDORS", temporary_path("."), 1);
    return run_cases(NULL);
}
