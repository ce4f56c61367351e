/* Runs every topic on every device, or on those that the arguments name. */
#include "harness/suite.h"

#include <errno.h>
#include <fnmatch.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

enum { MOST_DEVICES = 64, EXIT_USAGE = 2 };

const ferry_device *devices_under_test[MOST_DEVICES + 1];

static struct CMUnitTest chosen[MOST_CASES];
static size_t chosen_count;

static int usage(void)
{
    fprintf(stderr, "usage: %s [--tiny] [--sample] [--only PATTERN] [DEVICE...]\n",
            program_invocation_short_name);
    fputs("Tests the devices that are named, or else all. FERRY_PLUGINS adds backends.\n"
          "  --tiny          sizes that suit an interpreter such as Oclgrind\n"
          "  --sample        a third of each topic on a CPU's OpenCL, which compiles slowly\n"
          "  --only PATTERN  the tests whose \"topic/name\" holds PATTERN; * and ? are wildcards\n"
          "FERRY_TEST_FULL=1 asks for the largest sizes and every team size.\n",
          stderr);
    return EXIT_USAGE;
}

static bool choose_tests(const char *pattern)
{
    static char names[MOST_CASES][128];
    char anywhere[256];
    snprintf(anywhere, sizeof anywhere, "*%s*", pattern);
    for (size_t k = 0; k < case_count; k++) {
        const char *topic = basename(file_of_case[k]);
        snprintf(names[k], sizeof *names, "%.*s/%s", (int)(strlen(topic) - strlen("_test.c")),
                 topic, cases_of_program[k].name);
        if (fnmatch(anywhere, names[k], 0) == 0) {
            chosen[chosen_count] = with_fixture(&cases_of_program[k]);
            chosen[chosen_count++].name = names[k];
        }
    }
    if (chosen_count == 0)
        fprintf(stderr, "no test matches \"%s\"\n", pattern);
    return chosen_count > 0;
}

static bool choose_devices(int count, char **names)
{
    for (int k = 0; k < count; k++) {
        if (ferry_find_device(names[k], &devices_under_test[k]) != FERRY_OK) {
            fprintf(stderr, "%s\n", ferry_error());
            return false;
        }
    }
    /* A run on all devices must not pass without the one that its user cares about. */
    for (int k = 0; count == 0 && ferry_backend_at(k); k++) {
        if (strchr(ferry_backend_at(k), '/') && ferry_probe_backend(ferry_backend_at(k))) {
            fprintf(stderr, "the plug-in %s was refused because %s\n", ferry_backend_at(k),
                    ferry_error());
            return false;
        }
    }
    for (int k = 0; count == 0 && k < MOST_DEVICES && ferry_device_at(k); k++)
        devices_under_test[k] = ferry_device_at(k);
    if (!devices_under_test[0])
        fputs("there is no device\n", stderr);
    return devices_under_test[0] != NULL;
}

/* Each topic keeps its first test, and those of the runtime keep all. */
static size_t take_sample(struct CMUnitTest *sample)
{
    size_t count = 0, first_of_topic = 0;
    for (size_t k = 0; k < chosen_count; k++) {
        const char *name = chosen[k].name;
        if (strncmp(name, chosen[first_of_topic].name, strcspn(name, "/") + 1) != 0)
            first_of_topic = k;
        if ((k - first_of_topic) % 3 == 0 ||
            fnmatch("@(devices|memory|native|queues|refusals)/*", name, FNM_EXTMATCH) == 0)
            sample[count++] = chosen[k];
    }
    return count;
}

static bool passes_on_device(bool may_sample)
{
    static struct CMUnitTest sample[MOST_CASES];
    print_message("%s: %s, %s\n", device->name, device->model, device->target);
    if (!may_sample || !is_sampled_driver(device))
        return _cmocka_run_group_tests(device->name, chosen, chosen_count, NULL, NULL) == 0;
    const size_t count = take_sample(sample);
    print_message("skipped: %zu tests there, which need FERRY_TEST_FULL=1\n", chosen_count - count);
    return _cmocka_run_group_tests(device->name, sample, count, NULL, NULL) == 0;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {{"tiny", no_argument, NULL, 't'},
                                            {"sample", no_argument, NULL, 's'},
                                            {"only", required_argument, NULL, 'o'},
                                            {0}};
    const char *pattern = "";
    bool may_sample = false;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 't')
            tiny_run = true;
        else if (option == 's')
            may_sample = true;
        else if (option == 'o')
            pattern = optarg;
        else
            return usage();
    }
    if (argc - optind > MOST_DEVICES)
        return usage();
    if (!choose_tests(pattern) || !choose_devices(argc - optind, argv + optind))
        return EXIT_USAGE;

    bool failed = false;
    for (int k = 0; (device = devices_under_test[k]) != NULL; k++)
        failed |= !passes_on_device(may_sample);
    return failed;
}
